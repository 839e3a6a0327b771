// The level `none` installs nothing.
export {};
