/** Tests names against patterns in which `*` matches any text. */
export function matcher(patterns: readonly string[]): (name: string) => boolean {
  const exact = new Set(patterns);
  const wild = patterns.filter((pattern) => pattern.includes('*')).map(wildMatcher);
  return (name) => exact.has(name) || wild.some((matches) => matches(name));
}

function wildMatcher(pattern: string): (name: string) => boolean {
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop() ?? '';
  return (name) => {
    if (!name.startsWith(first)) return false;
    let from = first.length;
    for (const piece of middle) {
      const found = name.indexOf(piece, from);
      if (found < 0) return false;
      from = found + piece.length;
    }
    return name.length - last.length >= from && name.endsWith(last);
  };
}
