// The Lab's runs are among a tab's settings. They are also kept apart, so that neither another tab nor Back loses any.

const NAME = "iaa-playground-2-runs";
const SETTING = "lab.runs";
const MOST = 120; // pages/lab/logbook.py then chooses which of them to keep
const TESTS = 10; // where a run has its test scores

/** A run starts with its model's identity. @param {Record<string, any>} settings */
export function runsOfAllTabs(settings) {
  /** @type {Map<unknown, any[]>} */
  const runs = new Map();
  for (const run of [...JSON.parse(localStorage.getItem(NAME) ?? "[]"), ...(settings[SETTING] ?? [])]) {
    if (run?.[TESTS])
      runs.set(run[0], Object.assign([], run, { [TESTS]: { ...runs.get(run[0])?.[TESTS], ...run[TESTS] } }));
  }
  return [...runs.values()].slice(-MOST);
}

/** @param {string} settings JSON */
export function keepRuns(settings) {
  if (settings.includes(SETTING)) localStorage.setItem(NAME, JSON.stringify(runsOfAllTabs(JSON.parse(settings))));
}

/** @param {string} settings JSON */
export function withAllRuns(settings) {
  const own = JSON.parse(settings);
  const runs = runsOfAllTabs(own);
  return runs.length ? JSON.stringify({ ...own, [SETTING]: runs }) : settings;
}

export const forgetRuns = () => localStorage.removeItem(NAME);
