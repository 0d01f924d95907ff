import grimp


def test_no_two_files_import_each_other_in_a_circle_lazily_or_for_types():
    graph = grimp.build_graph("albert_client", "albert_shared", cache_dir=None)
    imports = [(module, other) for module in graph.modules for other in graph.find_modules_directly_imported_by(module)]
    assert len(imports) > 500
    assert [(module, other) for module, other in imports if graph.chain_exists(other, module)] == []
