package org.latens.options.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an option that Spark's commands honour. They refuse any other by name. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface OnSpark {
  /** What differs on Spark, as a sentence for its help and the reference. */
  String value() default "";

  /** Whether the plain tool lacks the option. */
  boolean only() default false;
}
