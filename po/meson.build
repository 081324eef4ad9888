# scripts/update-po brings the .po files up to date with the sources.
catalogues = import('i18n').gettext('setjudge', languages: ['vi'])[0]
