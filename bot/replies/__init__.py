"""Events become cards here, and cards become what each reader may see."""
