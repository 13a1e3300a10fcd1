"""What a plan can ask for, each with the report's names for its results."""

DECISION = "decision"

TOPICS = {
    "table": (),  # and every result that no other topic has
    "line": ("slope", "intercept"),
    "correlation": ("covariance", "correlation"),
    "spread": ("variance_x", "variance_y", "sd_x", "sd_y"),
    "prediction": ("predicted_y_1",),
    "variation": ("ss_x", "ss_total", "ss_regression", "ss_error", "r_squared"),
    "f-test": ("ms_regression", "ms_error", "f_statistic", "f_critical"),
    "t-test": ("t_from_r", "t_critical", DECISION),
}


def topic_of(name: str) -> str:
    return next((topic for topic, names in TOPICS.items() if name in names), "table")
