package com.alibaba.datax.common.plugin;

/** The job half of a plugin. */
public abstract class AbstractJobPlugin extends AbstractPlugin {}
