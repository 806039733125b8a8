#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) buffer Block { uint word; } blocks[];

void main() { blocks[blocks[0].word].word = 1; }
