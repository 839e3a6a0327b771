// Enough cases to draw a sample from.
export default Array.from({ length: 1000 }, (_, index) => ({
  name: `case ${index}`,
  inEverySample: index === 0,
  run() {},
}));
