// Reading and changing the mark on a square: "bulb", "dot" or "empty".

export function setOf(squares) {
  const keys = new Set(squares.map(String));
  return (square) => keys.has(String(square));
}

export function markAt({ answer, dots }, [row, column]) {
  const isHere = (square) => square[0] === row && square[1] === column;
  return answer.some(isHere) ? "bulb" : dots.some(isHere) ? "dot" : "empty";
}

export function withMark({ answer, dots }, squares, mark) {
  const isChanged = setOf(squares);
  const revise = (list, kind) => [
    ...list.filter((square) => !isChanged(square)),
    ...(mark === kind ? squares : []),
  ];
  return { answer: revise(answer, "bulb"), dots: revise(dots, "dot") };
}
