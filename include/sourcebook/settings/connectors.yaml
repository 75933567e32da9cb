# Presets for `crawl.connectors`. Each is what a person could write there, and any field can be overridden.

crossref:
  url: https://api.crossref.org/works
  params: {query.bibliographic: "{query}", rows: "{limit}"}
  results: message.items
  paging: {param: offset, by: offset}
  link: https://doi.org/{DOI}
  title: title
  published: issued.date-parts
  author: author.family
  publisher: publisher
  notices: updated-by.type
  text:
    Later notices: updated-by.label
    Abstract: abstract
    Published in: container-title
    Publisher: publisher
    Authors: author.family
    DOI: DOI

# Drug labels, in the order of their ids. No match answers 404. Without a key: 240 requests a minute and 1,000 a day.
openfda:
  url: https://api.fda.gov/drug/label.json
  params: {search: "{query}", limit: "{limit}"}
  term: '"{word}"'
  name_term: 'openfda.generic_name:"{word}" OR openfda.brand_name:"{word}"'
  ascii_only: true
  results: results
  empty_on_404: true
  paging: {param: skip, by: offset}
  limit: 3
  delay: 0.25
  link: https://dailymed.nlm.nih.gov/dailymed/lookup.cfm?setid={set_id}
  title: openfda.brand_name
  published: effective_time
  publisher: openfda.manufacturer_name
  tier: authoritative
  text:
    Generic name: openfda.generic_name
    Boxed warning: boxed_warning
    Indications and usage: indications_and_usage
    Dosage and administration: dosage_and_administration
    Contraindications: contraindications
    Warnings: warnings
    Warnings and precautions: warnings_and_cautions
    Adverse reactions: adverse_reactions
    Drug interactions: drug_interactions
    Use in specific populations: use_in_specific_populations

# About 50 requests a minute.
clinicaltrials:
  url: https://clinicaltrials.gov/api/v2/studies
  params: {query.term: "{query}", pageSize: "{limit}", sort: "@relevance"}
  term: '"{word}"'
  results: studies
  paging: {param: pageToken, by: token, token: nextPageToken}
  delay: 1.2
  link: https://clinicaltrials.gov/study/{protocolSection.identificationModule.nctId}
  title: protocolSection.identificationModule.briefTitle
  published: protocolSection.statusModule.lastUpdatePostDateStruct.date
  publisher: protocolSection.sponsorCollaboratorsModule.leadSponsor.name
  tier: authoritative
  markdown: true
  text:
    Identifier: protocolSection.identificationModule.nctId
    Summary: protocolSection.descriptionModule.briefSummary
    Recruitment status: protocolSection.statusModule.overallStatus
    Phase: protocolSection.designModule.phases
    Enrolment: protocolSection.designModule.enrollmentInfo
    Start date: protocolSection.statusModule.startDateStruct
    Completion date: protocolSection.statusModule.completionDateStruct
    Conditions: protocolSection.conditionsModule.conditions
    Interventions: protocolSection.armsInterventionsModule.interventions.name
    Primary outcomes: protocolSection.outcomesModule.primaryOutcomes.measure
    Eligibility: protocolSection.eligibilityModule.eligibilityCriteria

# One request every three seconds. It sometimes sends an empty page although its total says otherwise.
# The abstract is the latest version's, so its date is `updated`.
arxiv:
  url: https://export.arxiv.org/api/query
  params: {search_query: "{query}", max_results: "{limit}"}
  term: 'all:"{word}"'
  format: arxiv
  results: entries
  errors: errors
  paging: {param: start, by: offset}
  delay: 3
  link: "{link}"
  title: title
  published: updated
  author: authors.name
  tier: preprint
  text: {Abstract: summary}

# Needs the `url` of an instance's /search, with `json` among its `search.formats`; it answers 403 otherwise.
searxng:
  params: {q: "{query}", format: json}
  results: results
  errors: unresponsive_engines
  paging: {param: pageno, by: page}
  limit: 10
  link: "{url}"
  title: title
  published: publishedDate
  snippet: true
  text: {Search snippet: content}
