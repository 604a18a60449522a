# `cleaned` and `corrected`: the caller's data frame, in which only the tags that changed differ.

read_retagged <- function(path, request, single) {
  cells <- read_cells(path)
  frame <- request$frame
  if (is.null(frame)) {
    return(list2DF(cells))
  }
  if (length(cells[[1]]) != nrow(frame)) { # Ratings have become one row for each id.
    frame <- frame[!duplicated(request$id_texts), , drop = FALSE]
  }
  column <- request$options[["tags"]]
  labels <- read_cells(file.path(dirname(path), "labels.csv"))$label
  if (!is.null(column)) {
    frame[[column]] <- tags_like(frame[[column]], cells[[spell(column, request)]], request, single)
  } else if (!is.null(request$options[["annotators"]])) {
    tags <- parse_tags(cells[["tags"]], request)
    frame$tags <- if (all(lengths(tags) <= 1)) vapply(tags, `[`, "", 1) else tags
  } else if (is.null(request$options[["label_file"]])) {
    for (label in labels) {
      place <- match(unspell(label, request), names(frame))
      frame[[place]] <- flags_like(frame[[place]], cells[[label]])
    }
  } else {
    frame$tags <- parse_tags(cells[["tags"]], request)
  }
  frame
}

# Tags in the form in which they were given: delimited strings, lists, flags or classes.
tags_like <- function(given, cells, request, single) {
  if (is_text(given)) {
    return(texts_like(given, cells, if (single || is.factor(given)) NA else ""))
  }
  old <- tag_cells(given)
  items <- lapply(cells, function(cell) if (nzchar(cell)) unlist(jsonlite::parse_json(cell)))
  if (is_multi_hot(old)) {
    return(multi_hot_like(given, items))
  }
  tags <- map_items(item_texts(items), function(texts) unspell(as.character(texts), request))
  old <- item_texts(old)
  changed <- which(!mapply(setequal, old, tags))
  if (is.list(given)) {
    known <- unique(do.call(c, unname(Filter(length, given))))
    texts <- as_text(known)
    return(replace(given, changed, lapply(tags[changed], function(own) known[match(own, texts)])))
  }
  if (any(lengths(tags) > 1)) {
    return(tags)
  }
  # A class is taken from a row that has it, and so keeps its type.
  first <- function(sets) vapply(sets, `[`, "", 1)
  replace(given, changed, given[match(first(tags[changed]), first(old), incomparables = NA)])
}

texts_like <- function(given, cells, nothing) {
  old <- trimws(utf8::utf8_normalize(as.character(given)))
  changed <- replace(old, is.na(old), "") != cells
  new <- replace(cells, cells == "", nothing)[changed]
  if (is.factor(given)) levels(given) <- union(levels(given), new[!is.na(new)])
  replace(given, changed, new)
}

multi_hot_like <- function(given, items) {
  rows <- which(lengths(items) > 0)
  if (is.matrix(given)) {
    given[rows, ] <- as.vector(do.call(rbind, items[rows]), typeof(given))
    return(given)
  }
  sample <- given[[which.max(lengths(given))]]
  replace(given, rows, lapply(items[rows], function(flags) {
    replace(sample, TRUE, as.vector(flags, typeof(sample)))
  }))
}

flags_like <- function(given, cells) {
  if (is_text(given)) {
    return(texts_like(given, cells, NA))
  }
  is_worded <- inherits(given, "haven_labelled") && !is_labelled_flag(given)
  labels <- if (is_worded) valid_labels(given)
  numbers <- suppressWarnings(as.double(cells))
  new <- if (is.logical(given)) {
    replace(tolower(cells) %in% c("1", "true", "yes"), cells == "", NA)
  } else if (is_worded && all(is.na(numbers))) {
    unname(labels[match(tolower(cells), tolower(names(labels)))])
  } else if (is.integer(given)) {
    as.integer(numbers)
  } else {
    numbers
  }
  # A gap, or a user-missing code, stays as it is.
  was_gap <- is.na(if (inherits(given, "haven_labelled")) valid_codes(given) else given)
  rows <- cells != "" | !was_gap
  replace(given, rows, new[rows])
}
