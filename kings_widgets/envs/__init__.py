"""The games as standard environments for reinforcement learning. See docs/environments.md."""

try:
    from kings_widgets.envs._corner import corner_env
    from kings_widgets.envs._way import way_env
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f"The environments need {error.name}, which comes with the extra rl. "
        'In your clone of kings-widgets, run: pip install ".[rl]"',
        name=error.name,
    ) from None

__all__ = ["corner_env", "way_env"]
