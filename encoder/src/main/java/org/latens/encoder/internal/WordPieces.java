package org.latens.encoder.internal;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import org.latens.core.internal.Json;
import org.tribuo.util.tokens.impl.wordpiece.Wordpiece;
import org.tribuo.util.tokens.impl.wordpiece.WordpieceBasicTokenizer;
import org.tribuo.util.tokens.impl.wordpiece.WordpieceTokenizer;

/** Turns a text into the token numbers of a BERT-style model, as its tokenizer.json says. */
final class WordPieces {
  /** The length that sentence encoders of this kind are trained on, with both end marks. */
  private static final int MOST_TOKENS = 128;

  private static final String FIRST = "[CLS]";
  private static final String LAST = "[SEP]";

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
    new WordpieceTokenizer(pieces, new WordpieceBasicTokenizer(), lowerCase, stripAccents, Set.of())
        .split(text).stream().limit(MOST_TOKENS - 2).forEach(token -> tokens.add(number(token)));
    return tokens.add(number(LAST)).build().toArray();
  }

  private long number(String token) {
    return Objects.requireNonNull(
        numbers.getOrDefault(token, numbers.get(pieces.getUnknownToken())));
  }
}
