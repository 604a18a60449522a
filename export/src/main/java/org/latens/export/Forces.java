package org.latens.export;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Bodies that springs draw together and a charge keeps apart, as they cool. No step is random. */
final class Forces {
  private static final double KEPT_SPEED = 0.6;
  private static final double COLD = 0.005;

  /** A disc that is drawn to its anchor, unless it is pinned. */
  static final class Body {
    double x;
    double y;
    double radius;
    double charge;
    double anchorX;
    double anchorY;
    double pullX;
    double pullY;
    boolean pinned;
    private double speedX;
    private double speedY;

    /** Puts it at this place of a sunflower's spiral around its anchor. */
    void start(int place, double spacing) {
      double angle = place * Math.PI * (3 - Math.sqrt(5));
      x = anchorX + spacing * Math.sqrt(place + 0.5) * StrictMath.cos(angle);
      y = anchorY + spacing * Math.sqrt(place + 0.5) * StrictMath.sin(angle);
    }

    private void push(double dx, double dy, double share) {
      speedX += dx * share;
      speedY += dy * share;
    }
  }

  /** {@code bias} is the share of the movement that {@code to} makes. */
  record Spring(Body from, Body to, double length, double stiffness, double bias) {}

  private final Body[] bodies;
  private final double reach;

  /** Bodies further apart than {@code reach} ignore each other. */
  Forces(List<Body> bodies, double reach) {
    this.bodies = bodies.toArray(Body[]::new);
    this.reach = reach;
  }

  /** Runs from one heat down to almost none. Discs overlap freely unless {@code solid}. */
  void settle(List<Spring> springs, double heat, int steps, boolean solid) {
    for (int step = 0; step < steps; step++) {
      double now = heat * StrictMath.pow(COLD, (double) step / steps);
      springs.forEach(spring -> stretch(spring, now));
      Arrays.sort(bodies, Comparator.comparingDouble(body -> body.x));
      for (int i = 0; i < bodies.length; i++) {
        for (int j = i + 1; j < bodies.length && bodies[j].x - bodies[i].x < reach; j++) {
          repel(bodies[i], bodies[j], now, solid);
        }
      }
      for (Body body : bodies) {
        body.push((body.anchorX - body.x) * body.pullX, (body.anchorY - body.y) * body.pullY, now);
        body.speedX *= body.pinned ? 0 : KEPT_SPEED;
        body.speedY *= body.pinned ? 0 : KEPT_SPEED;
        body.x += body.speedX;
        body.y += body.speedY;
      }
    }
  }

  private static void stretch(Spring spring, double heat) {
    double dx = spring.to.x + spring.to.speedX - spring.from.x - spring.from.speedX;
    double dy = spring.to.y + spring.to.speedY - spring.from.y - spring.from.speedY;
    double length = Math.max(1e-6, Math.sqrt(dx * dx + dy * dy));
    double share = (length - spring.length) / length * heat * spring.stiffness;
    spring.to.push(dx, dy, -share * spring.bias);
    spring.from.push(dx, dy, share * (1 - spring.bias));
  }

  private void repel(Body a, Body b, double heat, boolean solid) {
    // The offset parts two bodies that are in one place.
    double dx = b.x - a.x + 1e-6;
    double dy = b.y - a.y;
    double square = dx * dx + dy * dy;
    if (square >= reach * reach) {
      return;
    }
    a.push(dx, dy, -b.charge * heat / Math.max(1, square));
    b.push(dx, dy, a.charge * heat / Math.max(1, square));
    double touching = a.radius + b.radius;
    if (solid && square < touching * touching) {
      double overlap = touching / Math.sqrt(square) - 1;
      double areas = a.radius * a.radius + b.radius * b.radius;
      double share = b.pinned ? 1 : a.pinned ? 0 : b.radius * b.radius / areas;
      a.push(dx, dy, -overlap * share);
      b.push(dx, dy, overlap * (1 - share));
    }
  }
}
