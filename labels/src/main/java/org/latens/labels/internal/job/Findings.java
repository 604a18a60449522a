package org.latens.labels.internal.job;

import java.util.Arrays;
import java.util.Optional;
import org.latens.core.LabelSets;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.explain.Outliers;
import org.latens.labels.internal.noise.Scored;
import org.latens.labels.internal.store.Part;

/**
 * What cleaning knows before it judges.
 *
 * @param places by row, a few numbers that are close for rows with like features
 * @param encoder the name of the sentence encoder, if one was used
 * @param checkpoint the scoring models' work, from which a tagger goes on
 * @param subset the findings of a tagger's rows alone, if it learns from only some
 */
public record Findings(
    Scored scored,
    FloatBlock places,
    Outliers outliers,
    Optional<String> encoder,
    Optional<Part> checkpoint,
    Optional<Part> subset) {
  /** From the part of saved evidence. That of release 0.1.0 has only the scored tags. */
  public static Findings read(Part part, LabelSets given) {
    return new Findings(
        Scored.read(part.part("scored"), given),
        part.has("places") ? part.block("places") : FloatBlock.zeros(given.rows(), 0),
        part.has("outliers") ? Outliers.read(part.part("outliers")) : Outliers.NONE,
        part.has("encoder") ? Optional.of(part.text("encoder")) : Optional.empty(),
        part.has("checkpoint") ? Optional.of(part.part("checkpoint")) : Optional.empty(),
        part.has("subset") ? Optional.of(part.part("subset")) : Optional.empty());
  }

  public Findings withSubset(int[] rows, Findings own) {
    Part part = own.addTo(Part.of("subset", 1).with("rows", rows));
    return new Findings(scored, places, outliers, encoder, checkpoint, Optional.of(part));
  }

  public Findings withoutSubset() {
    return new Findings(scored, places, outliers, encoder, checkpoint, Optional.empty());
  }

  /** Those of just these rows, which have the {@code given} tags. */
  public Optional<Findings> of(int[] rows, LabelSets given) {
    return subset
        .filter(part -> Arrays.equals(part.ints("rows"), rows))
        .map(part -> read(part, given));
  }

  public Part addTo(Part evidence) {
    Part plain =
        evidence
            .with("scored", scored.toPart())
            .with("places", places)
            .with("outliers", outliers.toPart());
    Part named = encoder.map(name -> plain.with("encoder", name)).orElse(plain);
    Part resumable = checkpoint.map(work -> named.with("checkpoint", work)).orElse(named);
    return subset.map(some -> resumable.with("subset", some)).orElse(resumable);
  }
}
