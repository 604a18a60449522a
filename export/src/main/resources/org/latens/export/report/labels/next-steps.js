// What to do with a cleaning, in the words of whatever ran it: a command, a package or Java.

/** One of the page's own sentences, in which backticks mark code. */
const sentence = (text) =>
  text.split("`").map((part, k) => (k % 2 ? element("code", {}, part) : part));

function phrases({ verifiedSetting, summary }) {
  if (verifiedSetting.startsWith("--"))
    return {
      corrected: "corrected.csv",
      audit:
        "Run your command again with `review` in place of `clean`. In the app that opens, work through Audit, then press R to update the files.",
      hasSheet: true,
      verified: "run the same command again with `--verified` and the downloaded file's path",
      tasks: "`tasks.json`",
      rerun: "run the same command on that file",
    };
  if (verifiedSetting.startsWith("`"))
    return {
      corrected: "the result's corrected",
      audit:
        "Call `review` with the arguments of `clean` and a folder as `out`. In the app that opens, work through Audit. Then call `clean` with the same `out`.",
      verified: "call `clean` again with the downloaded file's path as `verified`",
      tasks: "the file that `save_tasks` writes",
      rerun: "call `clean` on that file",
    };
  return {
    corrected: summary.files.includes("corrected.csv") ? "corrected.csv" : "Cleaning.corrected()",
    audit:
      "Take the first rows of `Cleaning.auditOrder()`, and give their true tags to `Cleaner.withGold`.",
    verified: "pass the file to `ReviewFolder.add`, and clean again with the folder's verdicts",
    tasks: "`tasks.json`",
    rerun: "pass that file to `ReviewFolder.add`",
  };
}

const wording = phrases(report);

function corrections({ isSingle, changes, annotators }) {
  const { rows, dropped, added, filled, emptied } = changes;
  if (!isSingle || annotators.total > 0)
    return `${counted(dropped, "tag")} dropped and ${count(added)} added, in ${counted(rows, "row")}`;
  return [
    [rows - filled - emptied, "row", "given another class"],
    [filled, "unlabelled row", "given a class"],
    [emptied, "row", "left without a class"],
  ]
    .filter(([number]) => number > 0)
    .map(([number, noun, change]) => `${counted(number, noun)} ${change}`)
    .join(" and ");
}

function useStep({ changes, quality, annotators }, open) {
  const title = `Use ${wording.corrected.replace(/\S+$/, "`$&`")}.`;
  if (changes.rows === 0) return [title, "So far it has the same tags as your table."];
  return [
    title,
    `It is your table with ${corrections(report)}. `,
    annotators.total > 0 && "Each row has its annotators' consensus. ",
    quality.checkedRows === 0 && "No random row has been checked, so some changes will be wrong. ",
    link("See the changes", () => open(CHANGES)),
  ];
}

function auditStep({ quality: { rowsToSettle, checkedRows }, isSingle, hasTexts }) {
  const sheet = [
    "Or open `audit.csv`, beside this report, in a spreadsheet.",
    `From the top, skipping none, correct \`tags\`${isSingle ? "" : " (join several with ;)"} and write yes under \`checked\`.`,
    hasTexts ? "" : "It shows only ids, so look the rows up in your table.",
    "Save it as CSV in the same place, and run the same command again.",
  ];
  return [
    `Check ${counted(rowsToSettle, `${checkedRows > 0 ? "more " : ""}random row`)}.`,
    "That measures how many tags are wrong, to within about 10 points. ",
    sentence(wording.audit),
    wording.hasSheet && element("p", {}, sentence(sheet.join(" "))),
  ];
}

function fixStep({ tasks }, open) {
  const inProject = `Import ${wording.tasks} into your Label Studio project, and submit any of its ${counted(tasks, "task")}. Export the project as JSON, and ${wording.rerun}. Or: `;
  return [
    "Fix the doubtful tags.",
    tasks > 0 && sentence(inProject),
    link("Mark them below", () => open(DOUBTFUL)),
    sentence(`, press Download verified.csv, and ${wording.verified}.`),
  ];
}

/** `open` shows a view of the review table. */
function nextSteps(open) {
  const steps = [
    useStep(report, open),
    report.quality.rowsToSettle > 0 && auditStep(report),
    fixStep(report, open),
  ].filter(Boolean);
  const item = ([title, ...text]) =>
    element("li", {}, element("strong", {}, sentence(title)), " ", ...text);
  section(page, "next", "What to do next").append(element("ol", {}, steps.map(item)));
}
