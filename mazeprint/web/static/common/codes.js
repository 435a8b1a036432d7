// The codes of the server's messages that need no translation of their own.

/** Each code here lends its translation to the codes beside it. */
export const ALIKE = {
  algorithm_needs_square_grid: "size_too_long_for_wilson",
  cover_hero_blurred: "kdp_cover_picture_blurred",
  drawing_ragged_posts: "drawing_ragged_wall drawing_stray_text",
  encoding_unknown: "encoding_not_given encoding_mismatch",
  end_in_wall_pixel: "end_in_wall_square end_not_in_corridor end_not_a_cell",
  ends_give_both: "ends_give_one",
  ends_no_opening: "start_unmarked_no_gap finish_unmarked_no_gap picture_illustrated",
  ends_unclear_marks: `ends_unknown_marks ends_unclear_openings ends_several_starts start_unmarked_open_edge
    finish_unmarked_open_edge`,
  entries_repeat: "entries_of_other_volume",
  font_lacks_character: "font_needed",
  grid_empty: "grid_all_alike grid_too_many_values",
  grid_ragged_spacing: "grid_ragged_indents drawing_misaligned",
  id_fills_first_name: "id_fills_initial",
  id_mistyped: "id_too_new",
  id_of_unknown_puzzle: "id_check_failed",
  json_off_grid: `json_invalid json_invalid_field json_unknown_cell json_encloses_nothing json_stray_walls
    json_walls_disagree cell_list_inconsistent`,
  kdp_margin: "kdp_ink_in_margin",
  kdp_small_cover_text: "kdp_small_text",
  kdp_too_few_pages: "kdp_too_thin_alone",
  kdp_trim: "kdp_trim_landscape",
  keys_fewer_to_fit: "keys_fewer_for_kdp",
  lesson_count_step_zero: `lesson_count_needs_step lesson_count_uneven lesson_multiples_of_one
    lesson_multiples_of_zero`,
  lesson_needs_terms: "lesson_missing",
  lesson_no_headings: "lesson_headings_twice lesson_column_unheaded lesson_column_empty",
  lesson_no_way_at_size: "lesson_size_out_of_range lesson_question_size",
  lesson_pair_incomplete: "lesson_cell_empty",
  lesson_pictures_need_folder: "lesson_picture_missing lesson_picture_outside",
  lesson_range_invalid: "lesson_letter_twice",
  lesson_term_right_and_wrong: "lesson_item_right_and_wrong lesson_answer_right_and_wrong",
  maze_too_narrow_for_room: `side_too_short_for_openings ends_both_in_center shape_without_openings
    lesson_no_way_between_sides`,
  mazes_run_out: "reroll_found_none mazes_run_out_at_level routes_run_out",
  message_blank_unknown: "lesson_blank_unknown",
  message_name_without_class: "name_not_filled_in lesson_name_without_class",
  message_too_long: "message_too_long_with_name",
  names_headings_twice: "names_no_such_heading names_no_such_column",
  names_levels_other_scale: "names_levels_without_heading",
  names_row_too_wide: "lesson_row_too_wide",
  names_title_or_child: "names_child_above_headings",
  no_route_in_picture: "no_route_in_grid",
  options_exclusive: `scene_level_too_high circle_grid_has_no_shape lesson_takes_no_terms lesson_not_sums
    class_needs_one_level scene_has_no_shape scene_has_no_grid scene_has_no_room scene_has_no_style
    lesson_has_no_walls lesson_has_no_scene lesson_has_no_room lesson_has_no_style`,
  own_page_other_size: "own_page_other_proportions",
  own_pages_too_many: "pages_too_many",
  page_is_a_key: "route_already_drawn",
  pages_use_id: "id_not_on_page solve_is_a_lesson solve_has_a_rule solve_id_has_a_rule json_unknown_puzzle",
  picture_doubtful_gap: "picture_blank_streak",
  picture_no_maze: "picture_no_plain_maze",
  picture_pen_ignored: "picture_pale_lines_ignored",
  picture_unknown_format: "picture_damaged",
  plan_not_pinned: `plan_wrong_type book_file_is_theme request_not_object request_not_json
    toml_number_too_long toml_key_too_long toml_too_many_items maze_pinned_twice ids_not_shared_evenly
    option_missing`,
  poster_too_large: "poster_sheets_too_small",
  puzzle_too_large: `size_too_many_cells size_too_many_for_smooth size_too_many_for_weave style_too_many_cells
    scene_too_large`,
  raster_too_large: "raster_too_long",
  read_dark_walls: "read_dark_bitmap",
  read_light_walls: "read_light_bitmap",
  read_sheet_values: "read_sheet_fills read_sheet_borders",
  read_walls_as_asked: "read_walls_from_border",
  reading_too_heavy: "pdf_holds_too_much pdf_page_too_large",
  request_names_file: "request_not_built_in",
  server_busy: "server_stopping server_worker_stopped",
  server_fault: "server_cannot_write reading_not_started",
  shape_picture_not_of_id: "lesson_not_the_same id_not_in_theme id_twice_in_theme",
  shape_too_fine: "shape_vanished",
  size_too_few_cells: "size_too_few_triangles size_empty scene_too_small",
  size_too_small_for_shape: "size_too_small_for_room",
  solve_unread_kind: "solve_binary_file",
  svg_html_text: "svg_damaged svg_links_to_file svg_variable_on_use svg_unsupported_value svg_missing_glyph",
  table_too_many_rows: "table_too_many_fields lesson_too_many_rows",
  text_too_long_for_place: "kdp_text_near_edge kdp_blurb_on_barcode",
  upload_bad_name: "upload_name_twice",
  value_invalid: `value_too_many_digits value_not_true_or_false value_not_text value_not_tables
    value_not_file_name value_empty levels_invalid color_invalid toml_key_repeated
    option_of_other_puzzle poster_invalid book_not_bare book_not_poster`,
  value_not_one_emoji: "icon_is_file_name scenery_not_emoji",
  workbook_damaged: `workbook_binary_format workbook_has_entities workbook_sectors_loop workbook_cells_overlap
    workbook_bad_address`,
  workbook_sheet_empty: "workbook_no_such_sheet",
  workbook_too_large: "workbook_too_many_elements workbook_too_many_cells workbook_too_much_text",
};

/** Templates that are pieced together from other words, and so serve every language but English. */
export const PIECED = {
  all_of: "{items:;}",
  at_child: "{name}",
  at_childs_maze: "{number:mazeNumber} ({name})",
  at_cover: "{:cover}",
  at_id: "ID {id}",
  at_id_number: "ID {number}",
  at_many_mazes: "{numbers:mazeNumber}…",
  at_maze: "{number:mazeNumber}",
  at_mazes: "{numbers:mazeNumber}",
  file_too_large: "{megabytes:fault.tooLarge}",
  grid_blank: "␣",
  grid_value: "{square:quoted}",
  id_misspelled: "{:said.id_mistyped} {nearest:didYouMean}",
  in_file: "{path}",
  kdp_thin_lines: "{:said.kdp_thin_line} {cure:sentence}",
  lesson_at_line: "{line:line}",
  lesson_choice_unknown: "{line:line}: {:said.lesson_choices_ambiguous}",
  mazes_at_level: "{mazes} ({got:levelNumber})",
  mazes_at_other_level: "{mazes} ({asked:levelNumber} → {got})",
  names_child: "{name:quoted}",
  names_in_line: "{line:line}",
  names_surname_first_several: "{:said.names_surname_first} (+{more})",
  no_route_from_found_end: "{:said.maze_has_no_route} ({positions}) {cure:sentence}",
  no_route_from_given_end: "{:said.maze_has_no_route} {cure:sentence}",
  numbers_for_child: "{numbers} ({name})",
  numbers_from_to: "{first}–{last}",
  one_of: "{items: / }",
  option_misspelled: "{:said.option_unknown} {nearest:didYouMean}",
  pages_none_solved: "{causes: }",
  pages_place: "{page:pageNumber}",
  pages_stopped_at: "{page:pageNumber}",
  position: "{row},{col}",
  positions_cut_short: "{positions}… (+{more})",
  read_walls_and_floor: "{:said.read_walls_as_asked} {:said.read_only_floor}",
  request_too_large: "{megabytes:fault.tooLarge}",
  table_row: "{line:line} ({text:quoted})",
  upload_empty: "{name}: {:said.file_empty}",
  value_misspelled: "{:said.value_not_one_of} {nearest:didYouMean}",
  workbook_list_cut_short: "{items}… (+{more})",
};

/** Notes, hints and places that only put into words what the page shows. */
export const UNSAID = `names_read_without_headings names_read_with_headings
  names_read_with_levels names_one_child names_two_children names_many_children kdp_cover_size
  pages_read_chosen pages_read_first svg_read_at_size read_dark_walls read_dark_bitmap
  read_floor_at_ends read_as_drawing read_as_cell_list route_in_squares route_in_cells
  route_in_pixels route_between_pixels positions_how_to_count in_section in_titled_section
  in_theme in_theme_entry names_own_puzzles lesson_read_questions lesson_read_items
  workbook_other_sheets read_as_json fold_one_sheet fold_sheets upload_unused in_option
  book_seed pinned_ignore_options`.split(/\s+/);
