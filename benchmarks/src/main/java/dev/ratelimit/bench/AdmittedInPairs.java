package dev.ratelimit.bench;

import org.openjdk.jmh.annotations.Threads;

/** The same calls from two threads, which share each limiter. */
@Threads(2)
public class AdmittedInPairs extends Admitted {}
