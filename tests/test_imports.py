"""import-linter holds the layers. Within them, too, no files import each other in a circle, not even for types."""

import graphlib

import grimp


def test_no_source_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("albert_shared", "albert_server", "albert_client", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) > 150
