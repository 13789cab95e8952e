WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef -Wvla \
	-Wno-enum-float-conversion -Wno-enum-enum-conversion
ARFLAGS = cr

AM_CPPFLAGS = -include config.h -I$(srcdir)/src -DNCURSES_WIDECHAR=1 \
	-DSAMPLES_FOLDER='"$(samplesdir)"' $(LIBRARIES_CFLAGS:-I%=-isystem %) $(GSL_CFLAGS) \
	$(CMOCKA_CFLAGS)
# Nothing reads errno or floating-point flags after arithmetic; saying so lets loops vectorise.
AM_CFLAGS = -std=c11 -fno-math-errno -fno-trapping-math $(OPENMP_CFLAGS) $(WARNINGS) $(WERROR)
PROGRAM_LIBS = libcorrlens.a $(GSL_LIBS) $(OPENBLAS_LIBS) $(LIBRARIES_LIBS)

bin_PROGRAMS = corrlens
corrlens_SOURCES = src/cli/main.c

noinst_LIBRARIES = libcorrlens.a
libcorrlens_a_SOURCES = \
	src/base/buffer.h src/base/error.c src/base/error.h src/base/input.c src/base/input.h \
	src/base/list_file.c src/base/list_file.h src/base/memory.c src/base/memory.h \
	src/base/names.c src/base/names.h src/base/numeric.c src/base/numeric.h src/base/path.c \
	src/base/path.h src/base/progress.c src/base/progress.h src/base/random.c \
	src/base/random.h src/base/spectrum.c src/base/spectrum.h src/base/tail.c src/base/tail.h \
	src/base/text.c src/base/text.h \
	src/data/annotation.c src/data/annotation.h src/data/batch.c src/data/batch.h \
	src/data/check.h src/data/check_codes.c src/data/check_covariates.c \
	src/data/check_features.c src/data/check_redundant.c src/data/check_samples.c \
	src/data/checks.c src/data/checks.h src/data/clues.c src/data/clues.h src/data/cohort.c \
	src/data/cohort.h src/data/components.c src/data/components.h src/data/dataset.c \
	src/data/dataset.h src/data/dialect.c src/data/dialect.h src/data/formats.c \
	src/data/formats.h src/data/frame.c src/data/frame.h src/data/histogram.c \
	src/data/histogram.h src/data/join.c src/data/join.h src/data/layout.c src/data/layout.h \
	src/data/load.c src/data/load.h src/data/margins.c src/data/margins.h src/data/misfits.c \
	src/data/misfits.h src/data/missing.c src/data/missing.h src/data/pair_layout.c \
	src/data/pair_layout.h src/data/pair_list.c src/data/pair_list.h src/data/people.c \
	src/data/people.h src/data/plan.c src/data/plan.h src/data/prices.c src/data/prices.h \
	src/data/range.c src/data/range.h src/data/rare.c src/data/rare.h src/data/read_options.h \
	src/data/roles.c src/data/roles.h src/data/scope.c src/data/scope.h src/data/series.c \
	src/data/series.h src/data/strata.c src/data/strata.h src/data/summary_columns.c \
	src/data/summary_columns.h src/data/summary_rows.c src/data/summary_rows.h \
	src/data/table.c src/data/table.h src/data/titles.c src/data/titles.h src/data/transform.c \
	src/data/transform.h src/data/units.c src/data/units.h src/data/vocabulary.c \
	src/data/vocabulary.h \
	src/generate/cancellation.c src/generate/case_study.c src/generate/collider.c \
	src/generate/covariate_shift.c src/generate/demo.c src/generate/demo.h \
	src/generate/exhibit.h src/generate/lioness_artifact.c src/generate/mean_shift.c \
	src/generate/mixture.c src/generate/mixture.h src/generate/model.c src/generate/model.h \
	src/generate/noisy_proxy.c src/generate/outlier.c src/generate/pairwise_deletion.c \
	src/generate/parabola.c src/generate/shape.c src/generate/shape.h \
	src/generate/shared_driver.c src/generate/significance_gap.c src/generate/sparse_graph.c \
	src/generate/unequal_n.c src/generate/universe.c \
	src/adjust/basis.c src/adjust/basis.h src/adjust/crossfit.c src/adjust/crossfit.h \
	src/adjust/curve.c src/adjust/curve.h src/adjust/design.c src/adjust/design.h \
	src/adjust/fit.c src/adjust/fit.h \
	src/edge/bicor.c src/edge/concordance.c src/edge/concordance.h src/edge/cosine.c \
	src/edge/cosine.h src/edge/covariance.c src/edge/cut.h src/edge/dcor.c \
	src/edge/estimator.c src/edge/estimator.h src/edge/joint.c src/edge/joint.h \
	src/edge/kendall.c src/edge/linkage.c src/edge/linkage.h src/edge/lioness.c \
	src/edge/lioness.h src/edge/lioness_strengths.c src/edge/measure.c src/edge/measure.h \
	src/edge/mi.c src/edge/nodes.c src/edge/nodes.h src/edge/ordering.c src/edge/ordering.h \
	src/edge/pearson.c src/edge/ranks.c src/edge/ranks.h src/edge/source.c src/edge/source.h \
	src/edge/spearman.c src/edge/spread.c src/edge/spread.h src/edge/strongest.c \
	src/edge/strongest.h src/edge/sweep.c src/edge/sweep.h \
	src/penalty/component.c src/penalty/component.h src/penalty/dense.c src/penalty/dense.h \
	src/penalty/descent.c src/penalty/descent.h src/penalty/difference.c src/penalty/dtrace.c \
	src/penalty/dtrace.h src/penalty/glasso.c src/penalty/graph.c src/penalty/graph.h \
	src/penalty/lasso.c src/penalty/lasso.h src/penalty/method.c src/penalty/method.h \
	src/penalty/neighbours.c src/penalty/nodewise.c src/penalty/path.c src/penalty/path.h \
	src/penalty/penalty.c src/penalty/penalty.h src/penalty/plain.c src/penalty/regression.c \
	src/penalty/regression.h src/penalty/shrinkage.c src/penalty/stars.c src/penalty/stars.h \
	src/penalty/walk.c src/penalty/walk.h \
	src/infer/census.c src/infer/census.h src/infer/clustered.c src/infer/clustered.h \
	src/infer/debiased.c src/infer/debiased.h src/infer/equivalence.c src/infer/equivalence.h \
	src/infer/graphical.c src/infer/graphical.h src/infer/multiplicity.c \
	src/infer/multiplicity.h src/infer/pairwise.c src/infer/pairwise.h src/infer/scale_free.c \
	src/infer/scale_free.h src/infer/test.c src/infer/test.h src/infer/threshold.c \
	src/infer/threshold.h \
	src/analysis/analysis.c src/analysis/analysis.h src/analysis/cache.c src/analysis/cache.h \
	src/analysis/comparison.c src/analysis/comparison.h src/analysis/course.c \
	src/analysis/course.h src/analysis/example.c src/analysis/example.h src/analysis/inputs.c \
	src/analysis/inputs.h src/analysis/listing.c src/analysis/listing.h src/analysis/lists.c \
	src/analysis/lists.h src/analysis/network.c src/analysis/network.h src/analysis/pairing.c \
	src/analysis/pairing.h src/analysis/pin.c src/analysis/pin.h src/analysis/recovery.c \
	src/analysis/recovery.h src/analysis/resampled.c src/analysis/resampled.h \
	src/analysis/saved.c src/analysis/saved.h src/analysis/score.c src/analysis/score.h \
	src/analysis/setting_table.c src/analysis/settings.c src/analysis/settings.h \
	src/analysis/survey.c src/analysis/survey.h src/analysis/truth.c src/analysis/truth.h \
	src/analysis/validity.c src/analysis/verdict.c src/analysis/verdict.h \
	src/words/balance.c src/words/balance.h src/words/comparison_wording.c \
	src/words/comparison_wording.h src/words/describe.c src/words/describe.h \
	src/words/explain.c src/words/explain.h src/words/methods.c src/words/methods.h \
	src/words/notes.c src/words/resampled_wording.c src/words/resampled_wording.h \
	src/words/wording.c src/words/wording.h \
	src/inquire/bins.c src/inquire/bins.h src/inquire/degrees.c src/inquire/degrees.h \
	src/inquire/diagram.c src/inquire/diagram.h src/inquire/diagram_wording.c \
	src/inquire/group_edges.c src/inquire/group_edges.h src/inquire/inquiry.c \
	src/inquire/inquiry.h src/inquire/mosaic.c src/inquire/mosaic.h src/inquire/pair.c \
	src/inquire/pair.h src/inquire/pseudo.c src/inquire/pseudo.h src/inquire/pseudo_wording.c \
	src/inquire/skeleton.c src/inquire/skeleton.h src/inquire/standing.c \
	src/inquire/standing.h src/inquire/steps.c src/inquire/steps.h src/inquire/steps_wording.c \
	src/resample/attempt.c src/resample/attempt.h src/resample/bootstrap.c \
	src/resample/definitions.c src/resample/definitions.h src/resample/drivers.c \
	src/resample/drivers.h src/resample/exhibition.c src/resample/exhibition.h \
	src/resample/experiment.c src/resample/experiment.h src/resample/influence.c \
	src/resample/influence.h src/resample/lab.c src/resample/lab.h src/resample/means.c \
	src/resample/means.h src/resample/moments.h src/resample/permutation.c \
	src/resample/pinned.c src/resample/redraw.c src/resample/redraw.h \
	src/resample/replicates.c src/resample/replicates.h src/resample/resample.c \
	src/resample/resample.h src/resample/roster.c src/resample/roster.h src/resample/screen.c \
	src/resample/screen.h src/resample/shuffle_check.c src/resample/simulation.c \
	src/resample/simulation.h src/resample/simulation_wording.c \
	src/resample/simulation_wording.h src/resample/strata_edges.c src/resample/strata_edges.h \
	src/resample/topics.c src/resample/topics.h src/resample/variant.c src/resample/variant.h \
	src/plot/axis.c src/plot/axis.h src/plot/canvas.c src/plot/canvas.h \
	src/plot/compare_figure.c src/plot/compare_figure.h src/plot/definitions_figure.c \
	src/plot/demo_clouds.c src/plot/demo_figure.c src/plot/demo_graphs.c \
	src/plot/demo_panels.h src/plot/demo_rows.c src/plot/demo_table.c \
	src/plot/drivers_figure.c src/plot/estimates.c src/plot/estimates.h src/plot/figure.c \
	src/plot/figure.h src/plot/figures.c src/plot/figures.h src/plot/forest_figure.c \
	src/plot/gnuplot.c src/plot/gnuplot.h src/plot/groups_figure.c src/plot/heat_cells.c \
	src/plot/heat_cells.h src/plot/heatmap_figure.c src/plot/influence_figure.c \
	src/plot/lab_figure.c src/plot/labels.c src/plot/labels.h src/plot/lioness_figure.c \
	src/plot/means_figure.c src/plot/network_figure.c src/plot/nodes_figure.c \
	src/plot/nodes_figure.h src/plot/page.c src/plot/page.h src/plot/pair_figure.c \
	src/plot/path_figure.c src/plot/scatter.c src/plot/scatter.h src/plot/script.c \
	src/plot/script.h src/plot/script_file.c src/plot/script_heat.c src/plot/script_pane.c \
	src/plot/script_parts.h src/plot/shuffle_figure.c src/plot/sixel.c src/plot/sixel.h \
	src/plot/steps_figure.c src/plot/svg.c src/plot/svg.h src/plot/thin.c src/plot/thin.h \
	src/plot/topic_figure.c src/plot/topic_figure.h src/plot/trails.c src/plot/trails.h \
	src/export/bundle.c src/export/bundle.h src/export/comparison_table.c \
	src/export/comparison_table.h src/export/edge_fields.c src/export/edge_fields.h \
	src/export/edge_matrix.c src/export/edge_matrix.h src/export/edge_table.c \
	src/export/edge_table.h src/export/graphml.c src/export/graphml.h src/export/grid.c \
	src/export/grid.h src/export/lines.c src/export/lines.h src/export/lioness_table.c \
	src/export/lioness_table.h src/export/markup.c src/export/markup.h src/export/node_table.c \
	src/export/node_table.h src/export/output.c src/export/output.h src/export/pair_table.c \
	src/export/pair_table.h src/export/picture.c src/export/picture.h src/export/record.c \
	src/export/record.h src/export/report.c src/export/report.h src/export/report_edges.c \
	src/export/report_figures.c src/export/report_parts.h src/export/shuffle_table.c \
	src/export/shuffle_table.h src/export/simulation_table.c src/export/simulation_table.h \
	src/export/view_table.c src/export/view_table.h \
	src/state/analysis_job.c src/state/analysis_job.h src/state/command.c src/state/command.h \
	src/state/completion.c src/state/completion.h src/state/contrast_offers.c \
	src/state/contrast_offers.h src/state/inquirer.c src/state/inquirer.h src/state/offers.c \
	src/state/offers.h src/state/pair_numbers.c src/state/pair_numbers.h src/state/roles.c \
	src/state/roles.h src/state/search.c src/state/search.h src/state/selection.c \
	src/state/selection.h src/state/session.c src/state/session.h src/state/sight.c \
	src/state/slider.c src/state/slider.h src/state/turnover.c src/state/turnover.h \
	src/state/worker.c src/state/worker.h src/state/write.c src/state/write.h \
	src/lesson/formula.c src/lesson/formula.h src/lesson/gauge.c src/lesson/gauge.h \
	src/lesson/lesson.c src/lesson/lesson.h src/lesson/logbook.c src/lesson/logbook.h \
	src/lesson/quantity.c src/lesson/quantity.h src/lesson/resolve.c src/lesson/resolve.h \
	src/lesson/shelf.c src/lesson/shelf.h src/lesson/transcript.c src/lesson/transcript.h \
	src/lesson/tutor.c src/lesson/tutor.h src/lesson/worked.c src/lesson/worked.h \
	src/tui/actions.c src/tui/actions.h src/tui/card.c src/tui/card.h src/tui/chooser.c \
	src/tui/chooser.h src/tui/columns.c src/tui/columns.h src/tui/compare_view.c \
	src/tui/data_view.c src/tui/definitions_view.c src/tui/demo_view.c src/tui/draw.c \
	src/tui/draw.h src/tui/drivers_view.c src/tui/edge_line.c src/tui/edge_line.h \
	src/tui/edges_view.c src/tui/edges_view.h src/tui/explorer.c src/tui/explorer.h \
	src/tui/find.c src/tui/graph_view.c src/tui/groups_view.c src/tui/header.c \
	src/tui/header.h src/tui/help.c src/tui/hints.c src/tui/hints.h src/tui/influence_view.c \
	src/tui/keys.c src/tui/keys.h src/tui/lab_view.c src/tui/lesson_keys.c \
	src/tui/lioness_view.c src/tui/list.c src/tui/list.h src/tui/matrix_view.c \
	src/tui/means_view.c src/tui/menu.c src/tui/menu.h src/tui/nodes_view.c src/tui/overlay.c \
	src/tui/overlay.h src/tui/pager.c src/tui/pager.h src/tui/pair_page.c src/tui/pair_page.h \
	src/tui/pair_view.c src/tui/path_view.c src/tui/picker.c src/tui/picker.h \
	src/tui/plot_pane.c src/tui/plot_pane.h src/tui/probe.c src/tui/probe.h src/tui/prompt.c \
	src/tui/prompt.h src/tui/quiz.c src/tui/quiz.h src/tui/screen.c src/tui/screen.h \
	src/tui/shuffle_view.c src/tui/side_panel.c src/tui/side_panel.h src/tui/status.c \
	src/tui/status.h src/tui/steps_view.c src/tui/tabs.c src/tui/tabs.h src/tui/terminal.c \
	src/tui/terminal.h src/tui/terminal_input.c src/tui/ui.c src/tui/ui.h src/tui/views.c \
	src/tui/views.h src/tui/window.c src/tui/window.h src/tui/writing.c src/tui/writing.h \
	src/cli/compare.c src/cli/completion.c src/cli/console.c src/cli/console.h src/cli/help.c \
	src/cli/help.h src/cli/lesson.c src/cli/limits.c src/cli/limits.h src/cli/pair.c \
	src/cli/plot.c src/cli/report.c src/cli/request.c src/cli/request.h src/cli/save.c \
	src/cli/simulate.c src/cli/verbs.c src/cli/verbs.h

LESSONS = samples/lessons/1-tour.lesson samples/lessons/2-shared-driver.lesson \
	samples/lessons/3-measures.lesson samples/lessons/4-penalties.lesson \
	samples/lessons/5-lioness.lesson samples/lessons/6-cost.lesson \
	samples/lessons/7-netcase-01.lesson samples/lessons/8-netcase-02.lesson \
	samples/lessons/9-practice.lesson

samplesdir = $(pkgdatadir)/samples
nobase_dist_pkgdata_DATA = samples/README.md \
	samples/case-study/assay.csv samples/case-study/metadata.csv \
	samples/crabs/crabs.csv \
	samples/leukaemia/expression.csv samples/leukaemia/samples.csv \
	samples/bladder/expression.csv samples/bladder/samples.csv \
	samples/pbcseq/visits.csv \
	samples/Artistic-2.0.txt $(LESSONS)

# No program is run to make this file: bash asks the installed one, on first use.
bashcompletiondir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(bashcompletiondir)'
	echo 'eval "$$("$(bindir)/corrlens" completion)"' >'$(DESTDIR)$(bashcompletiondir)/corrlens'

uninstall-local:
	rm -f '$(DESTDIR)$(bashcompletiondir)/corrlens'

# A program in a build tree finds the samples beside itself.
all-local:
	@test -e samples || ln -s '$(abs_srcdir)/samples' samples

clean-local:
	@test ! -h samples || rm samples

dist_man_MANS = man/corrlens-analysis.5 man/corrlens-explorer.7 man/corrlens-input.5 \
	man/corrlens-lesson.5 man/corrlens-methods.7 man/corrlens-output.5 man/corrlens-teaching.7 \
	man/corrlens.1
EXTRA_DIST = README.md NEWS bootstrap src/README.md samples/export.R man/screenshot.png \
	$(SCRIPT_TESTS) tests/common.sh tests/installed.sh tests/screen/tmux.sh \
	tests/reference tests/bench tests/fuzz

UNIT_TESTS = tests/unit/test_analysis tests/unit/test_base tests/unit/test_calibration \
	tests/unit/test_checks tests/unit/test_combinations tests/unit/test_comparison \
	tests/unit/test_curve tests/unit/test_diagram tests/unit/test_evidence \
	tests/unit/test_layouts tests/unit/test_lesson tests/unit/test_lioness \
	tests/unit/test_methods tests/unit/test_monkey tests/unit/test_mosaic \
	tests/unit/test_numeric tests/unit/test_pair tests/unit/test_penalty \
	tests/unit/test_pictures tests/unit/test_plot tests/unit/test_precision \
	tests/unit/test_ranking tests/unit/test_ranks tests/unit/test_reader \
	tests/unit/test_record tests/unit/test_resample tests/unit/test_saved \
	tests/unit/test_screening \
	tests/unit/test_session tests/unit/test_simulation tests/unit/test_steps \
	tests/unit/test_terminal tests/unit/test_truth
SCRIPT_TESTS = tests/cli/against_r.sh tests/cli/awkward.sh tests/cli/compare.sh tests/cli/demos.sh \
	tests/cli/figures.sh tests/cli/formats.sh tests/cli/groups.sh tests/cli/layers.sh \
	tests/cli/lessons.sh tests/cli/manual.sh tests/cli/network.sh tests/cli/pair.sh \
	tests/cli/reference.sh tests/cli/saved.sh tests/cli/simulate.sh tests/cli/verbs.sh \
	tests/screen/compare.sh tests/screen/completion.sh tests/screen/demos.sh \
	tests/screen/explorer.sh tests/screen/gnuplot.sh tests/screen/groups.sh \
	tests/screen/lab.sh tests/screen/lesson.sh tests/screen/manual.sh tests/screen/mouse.sh \
	tests/screen/network.sh tests/screen/pair.sh tests/screen/shortage.sh \
	tests/screen/terminal.sh tests/screen/writing.sh
TESTS = $(UNIT_TESTS) $(SCRIPT_TESTS)
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = $(SHELL)
AM_TESTS_ENVIRONMENT = export top_srcdir='$(abs_top_srcdir)' top_builddir='$(abs_top_builddir)' \
	OMP_WAIT_POLICY=passive;

check_PROGRAMS = $(UNIT_TESTS) tests/tools/manual_lists
check_LIBRARIES = tests/unit/libsupport.a
tests_unit_libsupport_a_SOURCES = tests/unit/awkward.c tests/unit/awkward.h tests/unit/pty.c \
	tests/unit/pty.h tests/unit/reading.c tests/unit/reading.h tests/unit/support.c \
	tests/unit/support.h tests/unit/trial.c tests/unit/trial.h
EXTRA_PROGRAMS = tests/bench/calibration
corrlens_LDADD = $(PROGRAM_LIBS)
LDADD = tests/unit/libsupport.a $(PROGRAM_LIBS) $(CMOCKA_LIBS)

installcheck-local:
	DESTDIR='$(DESTDIR)' $(SHELL) '$(srcdir)/tests/installed.sh' '$(DESTDIR)$(bindir)' \
		'$(DESTDIR)$(datadir)' '$(DESTDIR)$(mandir)'

# Rewrites the lists in the manual from the tables in the source.
update-man: tests/tools/manual_lists$(EXEEXT)
	for page in corrlens.1 corrlens-explorer.7 corrlens-teaching.7 corrlens-lesson.5; do \
		tests/tools/manual_lists '$(srcdir)'/man/$$page >$$page.new && \
		mv $$page.new '$(srcdir)'/man/$$page || exit; \
	done

tidy: config.h
	find '$(srcdir)/src' '$(srcdir)/tests' -name '*.c' | \
	xargs -P "`getconf _NPROCESSORS_ONLN`" -I FILE clang-tidy --quiet FILE -- \
		-I. $(AM_CPPFLAGS) -std=c11 $(OPENMP_CFLAGS) 2>tidy.log

CLEANFILES = tidy.log
.PHONY: update-man tidy
