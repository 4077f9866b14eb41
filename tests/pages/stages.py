from iaa_core.jobs import finished


def finished_stage(tab, scene):
    """The tab's stage with any long work done in one go. Unlike a page, it lets an error of that work through."""
    stage = tab.stage(scene)
    return stage.completed(finished(stage.work.job), scene) if stage.work else stage
