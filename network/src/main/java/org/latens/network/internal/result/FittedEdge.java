package org.latens.network.internal.result;

import java.util.Optional;
import java.util.OptionalDouble;
import org.latens.network.Edge;

record FittedEdge(
    String from,
    String to,
    double weight,
    boolean signed,
    OptionalDouble probability,
    OptionalDouble stability,
    Optional<Interval> interval)
    implements Edge {}
