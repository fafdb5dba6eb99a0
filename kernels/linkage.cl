/* Borůvka's method. */
