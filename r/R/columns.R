# What the classes of a data frame's columns mean.

# The texts that network's Answers.java takes for no answer.
no_answers <- c(
  "dont know", "do not know", "i dont know", "not sure", "unsure", "no opinion", "no answer",
  "not applicable", "does not apply", "prefer not to say", "prefer not to answer", "refused"
)

# A vector, a factor or a list. A duration is its seconds, and a matrix a vector for each row.
plain_column <- function(column) {
  if (inherits(column, "haven_labelled")) {
    unlabel(column)
  } else if (inherits(column, "difftime") && !inherits(column, "hms")) {
    as.numeric(column, units = "secs")
  } else if (is.matrix(column) && ncol(column) > 1) {
    unname(split(unclass(column), row(column)))
  } else if (is.matrix(column)) {
    column[, 1]
  } else {
    column
  }
}

as_matrix <- function(table) {
  wide <- if (is.data.frame(table)) which(vapply(table, inherits, TRUE, "integer64"))
  for (k in wide) table[[k]] <- as.double(json_numbers(table[[k]]))
  as.matrix(table)
}

# If every value has a label, the labels become levels in the order of their codes. A scale with
# labels only at its ends stays numeric, and a code beyond them such as "Don't know" is missing.
unlabel <- function(column) {
  values <- valid_codes(column)
  labels <- valid_labels(column)
  if (length(labels) && all(values %in% c(labels, NA))) {
    return(factor(values, labels, make.unique(names(labels)), ordered = is.numeric(values)))
  }
  words <- gsub("\\P{L}+", " ", gsub("['\u2019]", "", tolower(names(labels))), perl = TRUE)
  refusals <- labels[trimws(words) %in% no_answers]
  answers <- setdiff(c(values, labels), c(refusals, NA))
  if (!length(answers)) {
    return(values)
  }
  replace(values, values %in% refusals[refusals < min(answers) | refusals > max(answers)], NA)
}

# haven's user-missing codes become NA.
valid_codes <- function(column, codes = as.vector(unclass(column))) {
  range <- attr(column, "na_range")
  in_range <- if (is.null(range)) FALSE else codes >= range[1] & codes <= range[2]
  replace(codes, is.na(codes) | codes %in% attr(column, "na_values") | in_range, NA)
}

valid_labels <- function(column) sort(valid_codes(column, attr(column, "labels", exact = TRUE)))

is_labelled_flag <- function(column) {
  inherits(column, "haven_labelled") && is.numeric(column) &&
    all(valid_codes(column) %in% c(0, 1, NA))
}

is_text <- function(column) {
  is.factor(column) || (is.character(column) && !inherits(column, "haven_labelled"))
}

# A text is for the command line to split. Any other class is one name.
tag_cells <- function(column) {
  plain <- plain_column(column)
  if (is_text(column) || is.list(plain)) plain else as.list(as_text(plain))
}

as_text <- function(values) {
  texts <- if (is.numeric(values)) json_numbers(values) else as.character(values)
  replace(texts, is.na(values), NA)
}

holds_numbers <- function(cells) {
  is_plain <- function(cell) (is.numeric(cell) || is.logical(cell)) && !is.object(cell)
  all(vapply(cells, is_plain, TRUE) | lengths(cells) == 0)
}

# Whether each list has a 0 or 1 for every label, and so names none.
is_multi_hot <- function(cells) {
  full <- cells[lengths(cells) > 0 & !is.na(cells)]
  sizes <- unique(lengths(full))
  length(sizes) == 1 && sizes > 1 && holds_numbers(full) && all(unlist(full) %in% 0:1)
}

# Calls `change` once, on the items of all the lists.
map_items <- function(cells, change) {
  rows <- factor(rep(seq_along(cells), lengths(cells)), seq_along(cells))
  unname(split(change(unlist(cells, use.names = FALSE)), rows))
}

# Each list's items as texts, without the gaps.
item_texts <- function(cells) {
  texts <- if (holds_numbers(cells)) map_items(cells, as_text) else lapply(cells, as_text)
  lapply(texts, function(items) items[!is.na(items)])
}
