package org.latens.network.internal.estimate;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.latens.network.internal.Link;
import org.latens.network.internal.community.Cover;

/**
 * What a method found.
 *
 * @param links each pair at most once, in any order
 * @param converged if false, the method has also given a notice with the remaining gap
 * @param details the method's choices for the summary, as finite JSON values in a fixed order
 */
public record Estimate(
    List<Link> links, Cover cover, boolean converged, Map<String, Object> details)
    implements Serializable {}
