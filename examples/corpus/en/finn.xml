<author lang="en">
	<documents>
		<document><![CDATA[Footy at the MCG tonight, carn the Pies]]></document>
		<document><![CDATA[Reckon the Aussies will take the Ashes back this summer, mate]]></document>
		<document><![CDATA[Sausage at Bunnings, then fixing the ute. Solid Saturday]]></document>
		<document><![CDATA[Sydney traffic is cooked. Two hours to get to Parramatta]]></document>
		<document><![CDATA[The NBN dropped out in the last quarter of the AFL final, typical]]></document>
		<document><![CDATA[Took my wife to Perth for the weekend, top spot]]></document>
	</documents>
</author>
