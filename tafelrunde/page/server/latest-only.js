// For requests of which only the newest answer matters.

/**
 * Runs the task one at a time. However many calls come meanwhile, it then runs once more.
 * @param {() => unknown} task
 * @returns {() => Promise<void>}
 */
export function latestOnly(task) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await task();
      }
    } finally {
      running = false;
    }
  };
}
