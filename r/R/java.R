# Runs one command in Java, and relays what it says. cli's Hosted.java has the protocol.

needs_java <- paste(
  "Latens needs Java 17 or later. Install it (for example Temurin, or conda-forge's openjdk)",
  "and put it on the PATH, or set JAVA_HOME."
)

fail <- function(..., class = "latens_input_error") {
  stop(errorCondition(paste0(...), class = c(class, "latens_error")))
}

# Runs a command to its end. Leaving early, as at an interrupt, stops it.
run_java <- function(scratch, arguments, quiet) {
  home <- Sys.getenv("JAVA_HOME")
  program <- Sys.which(if (nzchar(home)) file.path(home, "bin", "java") else "java")
  if (!nzchar(program)) fail(needs_java, class = NULL)
  request <- file.path(scratch, "request")
  fields <- list(arguments = I(arguments), bar = interactive() || isatty(stderr()))
  write_utf8(jsonlite::toJSON(fields, auto_unbox = TRUE), request)
  heap <- Sys.getenv("LATENS_HEAP")
  jar <- Sys.getenv("LATENS_JAR", system.file("latens.jar", package = "latens"))
  number <- Reduce(function(sum, byte) (31 * sum + byte) %% 1e9, utf8ToInt(paste(program, jar)))
  archive <- file.path(tools::R_user_dir("latens", "cache"), sprintf("%.0f.jsa", number))
  flags <- c(
    paste0("@", system.file("jvm.options", package = "latens")),
    paste0(c("-Djava.io.tmpdir=", "-Dlatens.archive="), c(scratch, archive)),
    if (file.exists(archive)) paste0("-XX:SharedArchiveFile=", archive),
    strsplit(trimws(Sys.getenv("JAVA_OPTS")), " +")[[1]], if (nzchar(heap)) paste0("-Xmx", heap),
    "-jar", jar, "--hosted", request
  )
  java <- processx::process$new(program, flags, stdout = "|", stderr = "2>&1", encoding = "UTF-8")
  on.exit({
    java$signal(tools::SIGTERM)
    java$wait(5000)
    java$kill()
  })
  heard <- relay(java, quiet, serves = arguments[2] == "review")
  java$wait()
  code <- java$get_exit_status()
  if (code != 0) {
    failure <- if (nzchar(heard$failure)) heard$failure else paste("Java ended with", code)
    fail(failure, class = if (code == 2) "latens_input_error")
  }
  invisible(heard$output)
}

# Shows the events, and returns the last output and what would explain a failure.
relay <- function(java, quiet, serves) {
  output <- ""
  failure <- paste(needs_java, "The one that was found did not start:")
  while (java$is_incomplete_output()) {
    java$poll_io(200)
    for (line in java$read_output_lines()) {
      event <- if (startsWith(line, "{")) jsonlite::parse_json(line) else list(kind = "other")
      switch(event$kind,
        start = ,
        error = failure <- event$text,
        warning = warning(warningCondition(event$text, class = "latens_warning")),
        message = if (!quiet) message(event$text, appendLF = FALSE),
        output = if (serves) message(event$text) else output <- event$text,
        failure <- paste(failure, line, sep = "\n")
      )
    }
  }
  list(output = output, failure = failure)
}
