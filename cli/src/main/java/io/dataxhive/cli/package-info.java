/** The command datax-hive, a host of the runtime that needs neither DataX nor Python. */
package io.dataxhive.cli;
