"""Many reports from one plan: the plan, its jobs, the workers that do them, and a summary."""
