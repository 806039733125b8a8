#!/usr/bin/env python3
"""Writes src/spirv/binary/names.def, the names by which Tincture refuses what it does not support.

usage: tools/spirv_names.py SPIRV-Headers/include/spirv/unified1 > src/spirv/binary/names.def

src/spirv/binary/names.cc describes the form of the tables.
"""
import json
import os
import sys
import textwrap

# The name by which a module imports each set. Those that are supported or non-semantic are never refused.
EXTENDED_SETS = {
    'OpenCL.std': 'opencl.std.100',
    'SPV_AMD_gcn_shader': 'spv-amd-gcn-shader',
    'SPV_AMD_shader_ballot': 'spv-amd-shader-ballot',
    'SPV_AMD_shader_explicit_vertex_parameter': 'spv-amd-shader-explicit-vertex-parameter',
    'SPV_AMD_shader_trinary_minmax': 'spv-amd-shader-trinary-minmax',
    'TOSA.001000.1': 'tosa.001000.1',
    'Arm.MotionEngine.100': 'arm.motion-engine.100',
    'Arm.ExperimentalMLOperations': 'arm.experimental-ml-operations',
}


def load(name):
    with open(os.path.join(sys.argv[1], name + '.grammar.json'), encoding='utf-8') as file:
        return json.load(file)


def vendor_of(origin):
    return origin.split('_')[1] if origin.startswith('SPV_') else None


def origin_of(name, item, capabilities):
    """The extension that brings an item, else the capability that it needs beyond Shader, else nothing."""
    needs = item.get('capabilities', [])
    extensions = item.get('extensions') or [each for need in needs for each in capabilities[need].get('extensions', [])]
    if extensions:
        return next((each for each in extensions if name.endswith(vendor_of(each))), extensions[0])
    return needs[0] if needs and not {'Shader', 'Matrix'} & set(needs) else ''


def encode(rows):
    """The words of a table, from rows of origin, number and name."""
    last_origin, next_number, last_name = '', 0, ''
    for origin, number, name in sorted(rows):
        if origin != last_origin:
            yield '+' + origin
        if number != next_number:
            yield str(number)
        if vendor_of(origin) and name.endswith(vendor_of(origin)):
            name = name.removesuffix(vendor_of(origin)) + '$'
        shared = len(os.path.commonprefix([name, last_name]))
        yield f'{shared}:{name[shared:]}' if shared > 2 else name
        last_origin, next_number, last_name = origin, number + 1, name


def print_row(macro, first, words, quote):
    print(f'{macro}({first}')
    for line in textwrap.wrap(' '.join(words), 114, break_on_hyphens=False):
        print(f'  "{line} "' if quote else f'  {line}')
    print(')')


def definition_runs(instructions):
    """For each opcode that differs from the one before it: the opcode times 4, plus a value of `Defines`."""
    defines = {}
    for instruction in instructions:
        kinds = [operand['kind'] for operand in instruction.get('operands', [])]
        defines[instruction['opcode']] = ('IdResult' in kinds) + ('IdResultType' in kinds)
    unknown, last = 3, None
    for opcode in range(max(defines) + 2):
        if defines.get(opcode, unknown) != last:
            last = defines.get(opcode, unknown)
            yield f'{opcode * 4 + last},'


def main():
    core = load('spirv.core')
    kinds = {kind['kind']: kind.get('enumerants') for kind in core['operand_kinds']}
    capabilities = {name: each for each in kinds['Capability'] for name in [each['enumerant'], *each.get('aliases', [])]}
    print('// Made by tools/spirv_names.py from the grammars of SPIR-V '
          f"{core['major_version']}.{core['minor_version']}, revision {core['revision']}. Do not edit.")
    print('// clang-format off')
    rows = [(origin_of(each['opname'], each, capabilities), each['opcode'], each['opname'].removeprefix('Op'))
            for each in core['instructions']]
    print_row('NAMES', 'kOpcode,', encode(rows), True)
    for kind in ('BuiltIn', 'ExecutionMode', 'StorageClass'):
        rows = [(origin_of(each['enumerant'], each, capabilities), each['value'], each['enumerant'])
                for each in kinds[kind]]
        print_row('NAMES', f'k{kind},', encode(rows), True)
    rows = [(name, each['opcode'], each['opname'])
            for name, file in EXTENDED_SETS.items() for each in load('extinst.' + file)['instructions']]
    print_row('NAMES', 'kExtendedInstruction,', encode(rows), True)
    print_row('DEFINITIONS', '', definition_runs(core['instructions']), False)
    print('// clang-format on')


main()
