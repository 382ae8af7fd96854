from rest_framework.routers import SimpleRouter

from annotate.api import entries, imports, labelling, lexicons, people, results, studies

router = SimpleRouter()
router.register("labelling", labelling.Labelling, "api-labelling")
router.register("studies", studies.Studies, "api-study")
router.register("studies", people.StudyPeople, "api-people")
router.register("studies", results.Results, "api-results")
router.register("studies", imports.Imports, "api-import")
router.register("lexicons", lexicons.Lexicons, "api-lexicon")
router.register("lexicons", entries.Entries, "api-entry")

urlpatterns = router.urls
