package org.latens.network.internal.community;

import java.io.Serializable;

/**
 * What speaks for one number of communities.
 *
 * @param evidence the log evidence
 * @param merit what the choice maximises; NaN if the evidence rules this number out
 */
public record Support(double evidence, double merit) implements Serializable {}
