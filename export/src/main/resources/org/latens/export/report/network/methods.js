// The paragraph for a paper's methods section.

function methodsSection(parent, text) {
  const paragraph = element("p", { className: "methods" }, text);
  const copy = button("Copy", async () => {
    getSelection().selectAllChildren(paragraph);
    const isCopied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    copy.textContent = isCopied ? "Copied" : "Selected: copy it with your keys";
  });
  const explanation = "What this run did, to adapt for a paper. It is also in methods.md.";
  section(parent, "methods", "Methods", explanation).append(paragraph, block("controls", copy));
}
