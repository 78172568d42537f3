/**
 * Runs `tasks` round-robin, each up to its next yield, as the site's scheduler interleaves them. Returns their results
 * in the order of `tasks`, and the number of rounds.
 */
export function runTasksInterleaved(tasks) {
  const results = new Map();
  let roundCount = 0;
  for (; results.size < tasks.length; roundCount++) {
    for (const task of tasks.filter((task) => !results.has(task))) {
      const { done, value } = task.next();
      if (done) results.set(task, value);
    }
  }
  return { results: tasks.map((task) => results.get(task)), roundCount };
}
