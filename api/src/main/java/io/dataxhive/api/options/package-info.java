/**
 * Reads a job's options, once, into values that never change. A wrong option is refused here with a
 * message that names its key. The layers above get these values, and never a key.
 */
package io.dataxhive.api.options;
