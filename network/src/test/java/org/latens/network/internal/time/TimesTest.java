package org.latens.network.internal.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Table;

class TimesTest {
  private static final double AFTERNOON = Instant.parse("2020-10-16T14:30:00Z").getEpochSecond();

  private static double[] read(String... cells) {
    return Times.of(Table.of(List.of(Column.text("t", cells))), "t", List.of()).values;
  }

  private static double read(double number) {
    return Times.of(Table.of(List.of("t"), new double[][] {{number}}), "t", List.of()).values[0];
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2020-10-16T14:30:00Z",
        "2020-10-16 14:30",
        "2020-10-16 14:30:00.000",
        "2020/10/16 14:30:00 UTC",
        "2020-10-16T16:30:00+02:00",
        "2020-10-16 09:30:00 -0500",
        "2020-10-16 16:30:00+02",
        "2020-10-16 14:30:00 CEST",
        "16/10/2020 14:30",
        "10/16/2020 2:30 PM",
        "10/16/20 2:30pm",
        "16-10-2020 14:30:00",
        "16.10.2020, 14:30 Uhr",
        "16.10.2020 14.30",
        "16/10/2020 14h30",
        "16 Oct 2020 14:30",
        "October 16th, 2020 at 2:30\u202fp.m.",
        "Fri Oct 16 14:30:00 UTC 2020",
        "Fri, 16 Oct 2020 14:30:00 GMT",
        "16OCT2020:14:30:00",
        "16-Oct-20 14:30",
        "14:30 16 Oct 2020",
        "14:30 Oct 16 2020",
        "20201016T143000Z",
        "20201016 14:30",
        "Fri Oct 16 2020 16:30:00 GMT+0200"
      })
  void oneMomentAsPeopleWriteIt(String cell) {
    assertThat(read(cell)).containsExactly(AFTERNOON);
  }

  @Test
  void numbersThatAreMoments() {
    assertThat(read(AFTERNOON)).isEqualTo(AFTERNOON);
    assertThat(read(1000 * AFTERNOON)).isEqualTo(AFTERNOON);
    assertThat(read(202010161430.0)).isEqualTo(AFTERNOON);
    assertThat(read(20201016)).isEqualTo(AFTERNOON - 14.5 * 3600);
    assertThat(read(2020)).isEqualTo(2020);
  }

  @Test
  void labelsClocksAndMonths() {
    assertThat(read("T10", "t2", null)).containsExactly(10, 2, Double.NaN);
    assertThat(read("Wave 1", "wave_3")).containsExactly(1, 3);
    assertThat(read("1 month", "6 months")).containsExactly(1, 6);
    assertThat(read("12:05 AM", "9 am", "12:00 pm")).containsExactly(300, 9 * 3600, 12 * 3600);
    assertThat(read("2020-12", "Jan 2021")).containsExactly(read("2020-12-01", "2021-01-01"));
    assertThat(read("Follow-up", "pre", "POST", null)).containsExactly(2, 0, 1, Double.NaN);
    Table waves = Table.of(List.of(Column.text("t", new String[] {"autumn", "Spring"})));
    assertThat(Times.of(waves, "t", List.of("spring", "autumn")).values).containsExactly(1, 0);
  }

  @Test
  void theWholeColumnSettlesDayAndMonth() {
    double[] march = read("2020-03-04", "2020-03-05");
    assertThat(read("04/03/2020", "05/03/2020")).containsExactly(march);
    assertThat(read("03/04/2020", "03/05/2020")).containsExactly(march);
    assertThat(read("04/03/20", "05/03/20")).containsExactly(march);
    assertThat(read("20-03-04", "20-03-05")).containsExactly(march);
    assertThat(read("04/03/2020", "13/09/2020")[0]).isEqualTo(march[0]);
    assertThatThrownBy(() -> read("01/02/2020", "01/03/2021", "01/04/2022"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("which number is the day");
  }

  @ParameterizedTest
  @ValueSource(strings = {"yesterday", "2020-02-30", "2020-10-16 25:00", "14:30", "16/10", "#####"})
  void anUnreadableCellIsNamed(String cell) {
    assertThatThrownBy(() -> read("2020-10-15 09:00", cell, "2020-10-17 09:00"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("\"" + cell + "\" in row 2");
  }
}
