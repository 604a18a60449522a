package org.latens.export.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import org.latens.labels.Quality;

/** The quality of some tags in the form that the pages' {@code quality.js} reads. */
public final class QualityView {
  private QualityView() {}

  public static Map<String, Object> of(Quality quality) {
    Map<String, Object> view = new LinkedHashMap<>();
    view.put("falseShare", of(quality.falseShare()));
    view.put("missingShare", of(quality.missingShare()));
    view.put("checkedRows", quality.checkedRows());
    view.put("rowsToSettle", quality.rowsToSettle());
    return view;
  }

  private static Map<String, Object> of(Quality.Share share) {
    Map<String, Object> view = new LinkedHashMap<>();
    share.estimate().ifPresent(estimate -> view.put("estimate", estimate));
    view.put("low", share.low());
    view.put("high", share.high());
    return view;
  }
}
