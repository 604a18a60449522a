package org.latens.options.internal;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.latens.core.InputException;
import org.latens.core.internal.Choices;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** Sets up a tree of commands with the options that its front end has. */
public final class Parsers {
  private Parsers() {}

  public static CommandLine plain(CommandLine root) {
    return restrict(root, option -> onSpark(option).filter(OnSpark::only).isEmpty());
  }

  public static CommandLine spark(Object root) {
    return restrict(
        new CommandLine(root),
        option -> onSpark(option).isPresent() || option.usageHelp() || option.versionHelp());
  }

  public static Optional<OnSpark> onSpark(OptionSpec option) {
    return option.userObject() instanceof Field field
        ? Optional.ofNullable(field.getAnnotation(OnSpark.class))
        : Optional.empty();
  }

  /** Has the command and those below it read values of a type with a parser of the library's. */
  public static <T> void convert(CommandLine command, Class<T> type, Function<String, T> parser) {
    command.registerConverter(
        type,
        text -> {
          try {
            return parser.apply(text);
          } catch (InputException e) {
            throw new TypeConversionException(String.valueOf(e.getMessage()));
          }
        });
  }

  private static CommandLine restrict(CommandLine command, Predicate<OptionSpec> available) {
    CommandSpec spec = command.getCommandSpec();
    for (OptionSpec option : List.copyOf(spec.options())) {
      if (!available.test(option)) {
        spec.remove(option);
      } else if (option.auxiliaryTypes()[0].isEnum()) {
        acceptNames(command, option.auxiliaryTypes()[0]);
      }
    }
    command.getSubcommands().values().forEach(below -> restrict(below, available));
    return command.setExpandAtFiles(false);
  }

  private static <E> void acceptNames(CommandLine command, Class<E> type) {
    convert(command, type, text -> Choices.named(type, text));
  }
}
