/** Arrays have this method only from iOS 15.4 and Chrome 97. */
export const findLastIndex = (list, test) => list.map((item, index) => Boolean(test(item, index))).lastIndexOf(true);

export const lastOf = (list) => list[list.length - 1];
