/**
 * The DataX host of the runtime. {@link io.dataxhive.datax.LoadJob} and {@link
 * io.dataxhive.datax.LoadTask} map DataX's lifecycle onto a {@link io.dataxhive.runtime.JobRunner},
 * and the other classes adapt DataX's records and the settings of other projects' readers.
 */
package io.dataxhive.datax;
