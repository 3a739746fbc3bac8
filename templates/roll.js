// Rolls
