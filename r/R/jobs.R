# The commands, as functions. man/ documents them.

clean <- function(data = NULL, tags = NULL, ...) {
  with_request(list(...), function(request) {
    folder <- run_request(request, "labels", "clean", tagged_path(data, tags, request))
    readers <- list(cleaned = read_retagged, corrected = read_retagged)
    read_result(folder, request, "latens_cleaning", readers)
  })
}

network <- function(data, ...) {
  with_request(list(...), function(request) {
    folder <- run_request(request, "network", "fit", write_variables(data, request))
    read_network(folder, request)
  })
}

differ <- function(data, by, ...) {
  with_request(list(by = by, ...), function(request) {
    folder <- run_request(request, "network", "differ", write_variables(data, request))
    found <- read_result(folder, request, "latens_differences", readers = list())
    groups <- found$summary$groups
    networks <- lapply(file.path(folder, groups$folder), read_network, request)
    found$groups <- stats::setNames(networks, unspell(groups$name, request))
    found
  })
}

read_network <- function(folder, request) {
  net <- read_result(folder, request, "latens_network", readers = list())
  net$weights <- if ("weights.csv" %in% net$summary$files) {
    read_weights(file.path(folder, "weights.csv"), net$variables$variable)
  } else if (nrow(net$variables) <= 5000) {
    listed_weights(net)
  }
  net
}

read_weights <- function(path, names) {
  classes <- c("NULL", rep("numeric", length(names)))
  cells <- utils::read.csv(path, colClasses = classes, check.names = FALSE, encoding = "UTF-8")
  matrix(unlist(cells, use.names = FALSE), length(names), dimnames = list(names, names))
}

listed_weights <- function(net) {
  names <- net$variables$variable
  weights <- matrix(0, length(names), length(names), dimnames = list(names, names))
  ends <- cbind(match(net$edges$from, names), match(net$edges$to, names))
  weights[ends] <- net$edges$weight
  weights + t(weights)
}

review <- function(data = NULL, tags = NULL, out, ...) {
  with_request(list(out = out, ...), function(request) {
    path <- tagged_path(data, tags, request)
    tryCatch(run_request(request, "labels", "review", path), interrupt = function(stopped) NULL)
  })
  invisible(out)
}

predict.latens_cleaning <- function(object, newdata, type = c("scores", "tags"), ...) {
  sets <- match.arg(type) == "tags"
  if (is.null(object$files$model.latens)) fail("`object` has no tagger: no features, or `no_model`")
  frame <- as_frame(newdata, "newdata")
  with_request(utils::modifyList(list(sets = sets, quiet = TRUE), list(...)), function(request) {
    request$escaped <- attr(object, "escaped")
    writeBin(object$files$model.latens, model <- file.path(request$folder, "model"))
    rows <- write_features(frame[names(frame) != "id"], request)
    path <- run_request(request, "labels", "predict", model, rows)
    if (sets) {
      return(parse_tags(read_cells(path)$tags, request))
    }
    read_matrix(path, request, rownames(frame))
  })
}

save_report <- function(x, path = tempfile(fileext = ".html")) {
  writeBin(x$files$report.html, path)
  path
}

save_tasks <- function(x, path) {
  tasks <- x$files[["tasks.json"]]
  if (is.null(tasks)) fail("`x` has no tasks: its `data` was no export of Label Studio")
  writeBin(tasks, path)
  path
}
