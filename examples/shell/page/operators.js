// The buttons of each language: [face, meaning, text before the caret, text after it].
// Without the texts, a button types its face and a space.

export const operators = {
  sql: [
    ["SELECT", "choose columns"],
    ["DISTINCT", "remove duplicates"],
    ["FROM", "name the tables"],
    ["JOIN", "join on a condition", "JOIN ", " ON "],
    ["WHERE", "choose rows"],
    ["GROUP BY", "group"],
    ["HAVING", "choose groups"],
    ["ORDER BY", "sort"],
    ["UNION", "rows of either"],
    ["INTERSECT", "rows of both"],
    ["EXCEPT", "rows of the first only"],
  ],
  relax: [
    ["σ", "select: σ a > 1 R"],
    ["π", "project: π a, b R"],
    ["ρ", "rename: ρ S R, or ρ new ← old R"],
    ["γ", "group: γ a; sum(b) → total R"],
    ["τ", "sort: τ a desc R"],
    ["⨯", "product: R ⨯ S"],
    ["⋈", "join: R ⋈ S, or R ⋈ a < b S"],
    ["⟕", "left outer join"],
    ["⟖", "right outer join"],
    ["⟗", "full outer join"],
    ["⋉", "left semijoin"],
    ["⋊", "right semijoin"],
    ["▷", "antijoin"],
    ["÷", "division: R ÷ S"],
    ["∪", "union"],
    ["∩", "intersection"],
    ["−", "difference", "- "],
    ["←", "new name ← old name"],
    ["→", "value → its name"],
    ["∧", "and"],
    ["∨", "or"],
    ["¬", "not", "¬(", ")"],
    ["≠", "not equal"],
    ["≤", "at most"],
    ["≥", "at least"],
    ["∈", "in the calculus: { t | t ∈ R }"],
    ["∃", "in the calculus: there is"],
    ["∀", "in the calculus: for all"],
  ],
  radb: [
    ["\\select", "select: \\select_{a > 1} R", "\\select_{", "} "],
    ["\\project", "project: \\project_{a, b} R", "\\project_{", "} "],
    ["\\rename", "rename: \\rename_{S: a, b} R", "\\rename_{", "} "],
    ["\\aggr", "group: \\aggr_{a: sum(b)} R", "\\aggr_{", "} "],
    ["\\join", "natural join: R \\join S"],
    ["\\join_{}", "join on a condition: R \\join_{a < b} S", "\\join_{", "} "],
    ["\\cross", "product"],
    ["\\union", "union"],
    ["\\diff", "difference"],
    ["\\intersect", "intersection"],
    [":-", "define a view: V :- R;"],
  ],
};

operators["relax-bags"] = [["δ", "remove duplicates: δ R"], ...operators.relax];

/** A projection of the first table. */
export function exampleQuery(language, tables) {
  const table = tables.find(({ columns }) => columns.length > 0);
  if (!table) {
    return "";
  }
  const columns = table.columns.slice(0, 2).map(({ quoted }) => quoted).join(", ");
  switch (language) {
    case "sql": return `SELECT ${columns} FROM ${table.quoted}`;
    case "radb": return `\\project_{${columns}} ${table.quoted};`;
    default: return `π ${columns} (${table.quoted})`;
  }
}
