package org.latens.encoder.internal;

import java.io.IOException;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.latens.core.internal.Json;
import org.tribuo.util.tokens.impl.wordpiece.Wordpiece;
import org.tribuo.util.tokens.impl.wordpiece.WordpieceBasicTokenizer;

/** Turns a text into the token numbers of a BERT-style model, as its tokenizer.json says. */
final class WordPieces {
  /** The length that sentence encoders of this kind are trained on, with both end marks. */
  static final int MOST_TOKENS = 128;

  private static final String FIRST = "[CLS]";
  private static final String LAST = "[SEP]";

  private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");
  private static final Pattern SPACES = Pattern.compile("\\p{Zs}");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]+");
  private static final Pattern ACCENTS = Pattern.compile("\\p{Mn}");

  private final Map<String, Long> numbers = new HashMap<>();
  private final Wordpiece pieces;
  private final boolean lowerCase;
  private final boolean stripAccents;

  WordPieces(String json) throws IOException {
    Map<String, ?> file = Json.parseObject(json);
    if (!(file.get("model") instanceof Map<?, ?> model
        && model.get("vocab") instanceof Map<?, ?> vocabulary
        && model.get("unk_token") instanceof String unknown
        && vocabulary.keySet().containsAll(Set.of(FIRST, LAST))
        && vocabulary.containsKey(unknown)
        && vocabulary.values().stream().allMatch(Long.class::isInstance)
        && file.get("normalizer") instanceof Map<?, ?> normaliser)) {
      throw new IOException("its tokenizer is not WordPiece, the kind that BERT models have");
    }
    vocabulary.forEach((token, number) -> numbers.put(String.valueOf(token), (Long) number));
    pieces = new Wordpiece(numbers.keySet(), unknown);
    lowerCase = Objects.equals(normaliser.get("lowercase"), true);
    stripAccents = normaliser.get("strip_accents") instanceof Boolean set ? set : lowerCase;
  }

  long[] of(String text) {
    LongStream.Builder tokens = LongStream.builder().add(number(FIRST));
    String visible = SPACES.matcher(INVISIBLE.matcher(text).replaceAll("")).replaceAll(" ");
    new WordpieceBasicTokenizer()
        .split(visible).stream()
            .flatMap(word -> pieces.wordpiece(normalised(word)).stream())
            .limit(MOST_TOKENS - 2)
            .forEach(token -> tokens.add(number(token)));
    return tokens.add(number(LAST)).build().toArray();
  }

  /** The share of the runs of letters that are one piece; 1 if there are none. */
  double shareOfWholeWords(List<String> texts) {
    return texts.stream()
        .flatMap(text -> WORD.matcher(text).results().limit(MOST_TOKENS))
        .mapToInt(word -> numbers.containsKey(normalised(word.group())) ? 1 : 0)
        .average()
        .orElse(1);
  }

  private String normalised(String word) {
    String cased = lowerCase ? word.toLowerCase(Locale.ROOT) : word;
    return stripAccents
        ? ACCENTS.matcher(Normalizer.normalize(cased, Normalizer.Form.NFD)).replaceAll("")
        : cased;
  }

  private long number(String token) {
    return Objects.requireNonNull(
        numbers.getOrDefault(token, numbers.get(pieces.getUnknownToken())));
  }
}
