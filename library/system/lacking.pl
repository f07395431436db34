% What SWI-Prolog has and Ponens may lack, so that an error can say so. It is asked only about what was not found.

:- module('$lacking', ['$is_swi_library'/1, '$swi_library_of'/2]).

'$is_swi_library'(Path) :-
    ground(Path),
    catch('$path_atom'(Path, Written), error(_, _), fail),
    ( file_name_extension(Name, pl, Written) -> true ; Name = Written ),
    \+ '$library'(Name, _),
    (   atomic_list_concat([Folder, _|_], /, Name)
    ->  folders(Names), is_among(Folder, Names)
    ;   libraries(Names), is_among(Name, Names)
    ).

% A predicate with this name comes from a library that Ponens lacks.
'$swi_library_of'(Name, Library) :-
    predicates(Library, Names),
    is_among(Name, Names),
    '$is_swi_library'(Library),
    !.

is_among(Name, Names) :- split_string(Names, " ", "", All), atom_string(Name, Wanted), memberchk(Wanted, All).

folders("build chr clp clpqr dialect http lynx odbc pldoc protobufs semweb theme tipc unicode").

libraries("archive base32 bdb cgi check_installation chr clpb clpq clpqr clpr coinduction crypt dialect \c
    doc_files doc_http doc_latex double_metaphone editline exceptions fastrw git hotfix increval \c
    iostream isub janus jpl macros mallocinfo mqi obfuscate odbc paxos pce pengines pldoc \c
    porter_stem prolog_autoload prolog_breakpoints prolog_clause prolog_codewalk prolog_colour prolog_config \c
    prolog_coverage prolog_debug prolog_deps prolog_format prolog_history prolog_jiti prolog_pack prolog_server \c
    prolog_source prolog_stream prolog_trace prolog_xref protobufs pwp qsave \c
    rdf rdf_write redis rlimit sandbox sched sgml sgml_write shell shlib snowball socket \c
    ssl stomp streampool streams syslog table tables term_to_json test_cover thread_pool threadutil udp_broadcast \c
    uid unicode unix url uuid vm www_browser xpath yaml zip zlib").

predicates(clpb, "sat sat_count taut").
predicates(clpq, "{}").
predicates(http/http_client, "http_get http_post").
predicates(http/http_dispatch, "http_dispatch http_handler").
predicates(http/http_open, "http_open").
predicates(http/thread_httpd, "http_server").
predicates(janus, "py_call py_iter").
predicates(pce, "send").
predicates(pldoc, "doc_browser doc_latex doc_server").
predicates(porter_stem, "porter_stem tokenize_atom unaccent_atom").
predicates(prolog_pack, "pack_install pack_list pack_property").
predicates(prolog_xref, "xref_called xref_defined xref_source").
predicates(qsave, "qsave_program").
predicates(sandbox, "safe_call safe_goal").
predicates(semweb/rdf_db, "rdf rdf_assert rdf_load").
predicates(sgml, "load_html load_sgml load_structure load_xml").
predicates(sgml_write, "html_write xml_write").
predicates(shell, "cd ls pwd").
predicates(shlib, "load_foreign_library use_foreign_library").
predicates(socket, "gethostname tcp_accept tcp_bind tcp_connect tcp_listen tcp_open_socket tcp_socket udp_socket").
predicates(unix, "environ fork").
predicates(url, "parse_url www_form_encode").
predicates(uuid, "uuid").
predicates(www_browser, "www_open_url").
predicates(xpath, "xpath xpath_chk").
predicates(yaml, "yaml_read yaml_write").
predicates(zlib, "gzopen zopen").
