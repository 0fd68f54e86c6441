/**
 * Runs a job: it schedules the tables, matches columns, applies errorLimit, drives mirrors and
 * writes the report. A host enters through {@link io.dataxhive.runtime.JobRunner}.
 */
package io.dataxhive.runtime;
