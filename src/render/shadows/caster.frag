#version 450

// A caster leaves only its depth.
void main() {}
