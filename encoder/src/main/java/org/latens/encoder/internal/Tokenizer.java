package org.latens.encoder.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import org.latens.core.internal.Json;

/** Any tokenizer.json, run by Hugging Face's tokenizers library. */
final class Tokenizer {
  /** The classes of transformers that take tokenizer.json as it is. */
  private static final Set<String> GENERIC = Set.of("PreTrainedTokenizerFast", "TokenizersBackend");

  /** The entries of tokenizer_config.json that overrule those of a BertNormalizer. */
  private static final Map<String, String> OVERRULING =
      Map.of(
          "do_lower_case", "lowercase",
          "strip_accents", "strip_accents",
          "tokenize_chinese_chars", "handle_chinese_chars");

  private final TokenizersLibrary library;
  private final long handle;

  Tokenizer(String definition) throws IOException {
    library = NativeCode.tokenizers();
    try {
      handle = library.createTokenizerFromString(definition);
    } catch (RuntimeException e) {
      throw new IOException("its tokenizer.json is not valid: " + e.getMessage(), e);
    }
  }

  /** The content of tokenizer.json, with what the folder's other files change in it. */
  static String definition(Config file, Config settings, int mostTokens, boolean lowerCase)
      throws IOException {
    Map<Object, Object> definition = new LinkedHashMap<>(file.entries());
    Map<Object, Object> normaliser = new LinkedHashMap<>(file.section("normalizer").entries());
    checkCharacterMaps(normaliser);
    if ("BertNormalizer".equals(normaliser.get("type"))
        && !GENERIC.contains(settings.find("tokenizer_class", String.class).orElse(""))) {
      for (Map.Entry<String, String> names : OVERRULING.entrySet()) {
        settings
            .find(names.getKey(), Boolean.class)
            .ifPresent(value -> normaliser.replace(names.getValue(), value));
      }
      definition.put("normalizer", normaliser);
    }
    if (lowerCase) {
      Map<String, String> lower = Map.of("type", "Lowercase");
      Map<String, Object> both = new LinkedHashMap<>(Map.of("type", "Sequence"));
      both.put("normalizers", normaliser.isEmpty() ? List.of(lower) : List.of(lower, normaliser));
      definition.put("normalizer", both);
    }
    boolean keepsEnd = settings.find("truncation_side", String.class).orElse("").equals("left");
    Map<String, Object> truncation = new LinkedHashMap<>();
    truncation.put("direction", keepsEnd ? "Left" : "Right");
    truncation.put("max_length", mostTokens);
    truncation.put("strategy", "LongestFirst");
    truncation.put("stride", 0);
    definition.put("truncation", truncation);
    definition.remove("padding");
    return Json.compact(definition);
  }

  /** The library would end the process on a character map that it cannot decode. */
  private static void checkCharacterMaps(Map<?, ?> normaliser) throws IOException {
    if ("Precompiled".equals(normaliser.get("type"))
        && !(normaliser.get("precompiled_charsmap") instanceof String map && isWhole(map))) {
      throw new IOException("its tokenizer.json has a damaged precompiled_charsmap");
    }
    if (normaliser.get("normalizers") instanceof List<?> steps) {
      for (Object step : steps) {
        if (step instanceof Map<?, ?> inner) {
          checkCharacterMaps(inner);
        }
      }
    }
  }

  /** A map is the size of a trie, the trie, and UTF-8 text. */
  private static boolean isWhole(String base64) {
    try {
      ByteBuffer map = ByteBuffer.wrap(Base64.getDecoder().decode(base64));
      int trie = map.order(ByteOrder.LITTLE_ENDIAN).getInt();
      return trie > 0 && UTF_8.newDecoder().decode(map.position(Integer.BYTES + trie)).length() > 0;
    } catch (IllegalArgumentException | BufferUnderflowException | CharacterCodingException e) {
      return false;
    }
  }

  /** The numbers of a text's tokens, with the end marks. */
  long[] of(String text) throws IOException {
    return encode(text, library::getTokenIds);
  }

  /** How many tokens a prompt puts before a text, with the opening mark. */
  int lengthOfPrompt(String prompt) throws IOException {
    long[] isMark = encode(prompt, library::getSpecialTokenMask);
    return isMark.length == 0 ? 0 : isMark.length - (int) isMark[isMark.length - 1];
  }

  private long[] encode(String text, LongFunction<long[]> part) throws IOException {
    long encoding;
    try {
      // Half of a surrogate pair would garble the whole text on its way to native code.
      encoding = library.encode(handle, new String(text.getBytes(UTF_8), UTF_8), true);
    } catch (RuntimeException e) {
      throw new IOException("its tokenizer failed: " + e.getMessage(), e);
    }
    try {
      return part.apply(encoding);
    } finally {
      library.deleteEncoding(encoding);
    }
  }
}
