/** The DataX plugin hivewriter. */
package io.dataxhive.hivewriter;
