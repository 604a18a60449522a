package org.latens.bench.examples;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.latens.core.internal.Rng;

/**
 * Invented songs. A genre sets the typical sound, moods follow from the sound, and careless
 * listeners add tags at random.
 */
final class SyntheticSongs {
  private static final int SONGS = 800;
  private static final double FALSE_TAG_RATE = 0.06;
  private static final double SPREAD = 0.1;
  private static final String HEADER =
      "id,tempo,energy,acousticness,danceability,brightness,vocals,distortion,recording,tags\n";

  /** The means of tempo, energy, acousticness, danceability, brightness, vocals and distortion. */
  private record Genre(String name, double... sound) {}

  private static final List<Genre> GENRES =
      List.of(
          new Genre("rock", 0.60, 0.75, 0.25, 0.45, 0.55, 0.65, 0.75),
          new Genre("jazz", 0.45, 0.40, 0.70, 0.55, 0.60, 0.30, 0.20),
          new Genre("electronic", 0.70, 0.75, 0.12, 0.80, 0.55, 0.30, 0.35),
          new Genre("folk", 0.40, 0.32, 0.85, 0.42, 0.50, 0.75, 0.15),
          new Genre("classical", 0.30, 0.20, 0.88, 0.18, 0.40, 0.12, 0.10),
          new Genre("hip-hop", 0.42, 0.62, 0.22, 0.78, 0.42, 0.85, 0.30));

  private SyntheticSongs() {}

  static Map<String, String> files() {
    Rng rng = Rng.of(1, "songs");
    List<String> allTags = new ArrayList<>(GENRES.stream().map(Genre::name).toList());
    allTags.addAll(List.of("calm", "party", "workout", "sad", "instrumental", "acoustic"));
    StringBuilder songs = new StringBuilder(HEADER);
    StringBuilder truth = new StringBuilder("id,tags\n");
    for (int song = 1; song <= SONGS; song++) {
      Genre genre = GENRES.get(rng.nextInt(GENRES.size()));
      double[] sound = genre.sound().clone();
      for (int k = 0; k < sound.length; k++) {
        sound[k] = Math.max(0, Math.min(1, sound[k] + SPREAD * rng.nextGaussian()));
      }
      Set<String> tags = trueTags(genre, sound, rng);
      String id = String.format(Locale.ROOT, "song-%03d", song);
      truth.append(id).append(',').append(String.join(";", tags)).append('\n');
      allTags.stream().filter(tag -> rng.nextDouble() < FALSE_TAG_RATE).forEach(tags::add);
      songs.append(id).append(',').append(Math.round(50 + 120 * sound[0]));
      for (int k = 1; k < sound.length; k++) {
        songs.append(String.format(Locale.ROOT, ",%.2f", sound[k]));
      }
      songs.append(rng.nextDouble() < 0.4 * sound[2] ? ",live," : ",studio,");
      songs.append(String.join(";", tags)).append('\n');
    }
    return Map.of("songs.csv", songs.toString(), "songs-truth.csv", truth.toString());
  }

  private static Set<String> trueTags(Genre genre, double[] sound, Rng rng) {
    double tempo = sound[0];
    double energy = sound[1];
    Map<String, Double> margins =
        Map.of(
            "calm", 0.65 - tempo - energy,
            "party", sound[3] + energy - 1.4,
            "workout", tempo + energy - 1.38,
            "sad", 0.6 - sound[4] - 0.5 * energy,
            "instrumental", 0.25 - sound[5],
            "acoustic", sound[2] - 0.78);
    Set<String> tags = new TreeSet<>(List.of(genre.name()));
    for (String mood : new TreeSet<>(margins.keySet())) {
      if (margins.getOrDefault(mood, 0.0) + 0.03 * rng.nextGaussian() > 0) {
        tags.add(mood);
      }
    }
    return tags;
  }
}
