import grimp


def test_no_import_in_the_referee_runs_in_a_circle():
    """Imports that only a type checker sees count too."""
    graph = grimp.build_graph("referee", cache_dir=None)
    imports = [
        (one, other) for one in graph.modules for other in graph.find_modules_directly_imported_by(one)
    ]
    assert len(imports) > 100
    assert [(one, other) for one, other in imports if graph.chain_exists(other, one)] == []
