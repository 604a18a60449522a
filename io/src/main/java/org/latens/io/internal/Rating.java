package org.latens.io.internal;

import java.util.List;

/** The tags that one annotator gave one row. */
public record Rating(String id, String annotator, List<String> tags) {}
