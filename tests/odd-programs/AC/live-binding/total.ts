export let total: number = 0;
export function add(amount: number): void { total += amount; }
