package org.latens.spark.cluster;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.sql.SparkSession;

/** Kills one of the test's workers and its executor without warning, while tasks are running. */
final class WorkerKiller extends SparkListener {
  private final SparkSession spark;
  private final long worker;
  private final AtomicInteger tasksUntilKill = new AtomicInteger(-1);
  private final AtomicInteger failedTasks = new AtomicInteger();

  WorkerKiller(SparkSession spark, long worker) {
    this.spark = spark;
    this.worker = worker;
    spark.sparkContext().addSparkListener(this);
  }

  /** The driver and its live executors. */
  static int processes(SparkSession spark) {
    return spark.sparkContext().getExecutorMemoryStatus().size();
  }

  /** Strikes as the second task from now starts, when a round has one on each executor. */
  void arm() {
    tasksUntilKill.set(2);
  }

  boolean hasKilled() {
    return processes(spark) == 2;
  }

  int failedTasks() {
    return failedTasks.get();
  }

  @Override
  public void onTaskStart(SparkListenerTaskStart start) {
    if (tasksUntilKill.decrementAndGet() == 0) {
      ProcessHandle process = ProcessHandle.of(worker).orElseThrow();
      List<ProcessHandle> executors = process.descendants().toList();
      process.destroyForcibly();
      executors.forEach(ProcessHandle::destroyForcibly);
    }
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd end) {
    if (end.taskInfo().failed()) {
      failedTasks.incrementAndGet();
    }
  }
}
