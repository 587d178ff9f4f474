// The review's estimates, as the page's language writes them.

const written = (figure, options) => figure.toLocaleString(document.documentElement.lang, options);

export const tenths = (figure) => written(figure, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

const hundredths = (figure) => written(figure, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

export const roughly = (loss) => (loss < 0.1 ? hundredths : tenths)(loss);

export const signed = (figure) => (figure > 0 ? "+" : figure < 0 ? "−" : "") + hundredths(Math.abs(figure));
