/** Gives a function that asks for `work`. However often it is called while that runs, it runs only once more. */
export function coalesce(work: () => Promise<void>, onBusy: (isBusy: boolean) => void): () => Promise<void> {
  let isWanted = false;
  let isBusy = false;
  return async () => {
    isWanted = true;
    if (isBusy) return;
    isBusy = true;
    onBusy(true);
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isBusy = false;
      onBusy(false);
    }
  };
}
